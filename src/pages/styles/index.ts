import { BASE } from "./base.js";
import { CONTROLS } from "./controls.js";
import { LISTS } from "./lists.js";
import { PAGES } from "./pages.js";
import { PARTS } from "./parts.js";

export const STYLES = BASE + PARTS + CONTROLS + LISTS + PAGES;
