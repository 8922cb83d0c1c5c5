import { defineConfig } from "vitest/config";
import { generatedModules } from "./build/modules.mjs";

export default defineConfig({
  plugins: [
    {
      name: "generated-modules",
      resolveId: (id) => (id in generatedModules ? `\0${id}` : null),
      load: (id) => {
        const make = generatedModules[id.slice(1)];
        return make ? `export default ${JSON.stringify(make())};` : null;
      },
    },
  ],
  test: {
    include: ["test/**/*.test.ts"],
    // Only guards against a hang: no test asserts on time.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
