import { defineConfig } from "vitest/config";

// Timeouts only catch hangs. Speed is measured in bench/.
export default defineConfig({
  test: {
    projects: [
      { test: { name: "quick", include: ["test/**/*.test.ts"], exclude: ["test/full/**"], testTimeout: 120_000 } },
      { test: { name: "full", include: ["test/full/**/*.test.ts"], testTimeout: 900_000, hookTimeout: 900_000 } },
    ],
  },
});
