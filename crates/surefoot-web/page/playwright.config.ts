import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  webServer: { command: "npm run serve -- --port 4781 --strictPort", port: 4781 },
  use: {
    viewport: { width: 1000, height: 600 },
    // Drawing is in software, so fewer pixels make the tests quicker.
    deviceScaleFactor: 0.5,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
    },
  },
});
