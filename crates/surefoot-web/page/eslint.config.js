import typescript from "typescript-eslint";

export default [{ ignores: ["dist", "wasm", "test-results"] }, ...typescript.configs.strict];
