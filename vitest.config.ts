import { defineConfig } from "vitest/config";

// Timeouts only catch hangs. Speed is measured in bench/.
export default defineConfig({
  test: {
    globalSetup: "test/support/scratch-setup.ts",
    projects: [
      {
        test: {
          name: "quick",
          include: ["test/**/*.test.ts"],
          exclude: ["test/full/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          // No test mocks a module, so the source is loaded once for each worker.
          isolate: false,
          unstubEnvs: true,
          chaiConfig: { truncateThreshold: 400 },
        },
      },
      { test: { name: "full", include: ["test/full/**/*.test.ts"], testTimeout: 900_000, hookTimeout: 900_000 } },
    ],
  },
});
