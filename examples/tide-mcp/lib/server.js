import { execSync } from "node:child_process";

export function plotTides(station) {
  return execSync(`tideplot --station ${station}`).toString();
}

export async function fetchTable(url) {
  return (await fetch(url)).json();
}
