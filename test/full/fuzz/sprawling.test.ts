import { test } from "vitest";
import { expectReached } from "../../fuzz/expect-reached.js";
import { SPRAWLING } from "../../fuzz/hostile-trees.mjs";

test.for(Object.entries(SPRAWLING))("what is reached through %s is not outside", expectReached);
