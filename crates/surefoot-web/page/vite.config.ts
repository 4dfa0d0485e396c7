import { defineConfig } from "vite";

// three.js is one chunk of about 600 kB.
export default defineConfig({ build: { chunkSizeWarningLimit: 900 }, worker: { format: "es" } });
