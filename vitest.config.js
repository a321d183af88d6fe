import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const tier = (name, options) => ({ extends: true, test: { name, ...options } });

export default defineConfig({
  test: {
    projects: [
      tier('unit', { include: ['test/**/*.test.js'], exclude: ['**/*.{browser,slow}.test.js'] }),
      tier('slow', { include: ['test/**/*.slow.test.js'] }),
      tier('browser', {
        include: ['test/**/*.browser.test.js'],
        globalSetup: 'test/support/browser-setup.js',
      }),
    ],
    setupFiles: 'test/support/seed.js',
    // Test files in one worker share its modules, and so its browser and its builds.
    isolate: false,
    maxWorkers: Math.min(availableParallelism(), 4),
    // A software renderer takes every core, so these only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
