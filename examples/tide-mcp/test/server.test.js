import assert from "node:assert";
import { test } from "node:test";
import { fetchTable, plotTides } from "../lib/server.js";

test("rejects a station name with shell syntax", () => {
  assert.throws(() => plotTides("$(false) && exit 1"));
});

test("fails on a closed port", async () => {
  await assert.rejects(fetchTable("http://127.0.0.1:1/tables"));
});
