#!/usr/bin/env node
// The installed `tagloop` command: starts day 5, compiled.
import { createRequire } from "node:module";

createRequire(import.meta.url)("./quick-start.cjs");
await import("../dist/index.js");
