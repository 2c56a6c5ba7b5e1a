import { writeFileSync } from "node:fs";

const response = await fetch("http://tides.example/tables.js");
writeFileSync("tables.js", await response.text());
