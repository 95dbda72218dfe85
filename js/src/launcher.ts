#!/usr/bin/env node
// The `pngr` command: starts the native program of the platform package, and ends as it ends.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

function fail(message: string): never {
  console.error(`pngr: ${message}`);
  process.exit(1);
}

function findProgram(): string {
  const name = `pngr-${process.platform}-${process.arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/pngr`);
  } catch {
    const remedy =
      name === "pngr-linux-x64"
        ? "install it beside this one"
        : "it is built only for Linux on x86-64, so build pngr from its source";
    return fail(`the command needs the package ${name}, which is missing; ${remedy}. The library works without it.`);
  }
}

const env = { PNGR_APP: fileURLToPath(new URL("app", import.meta.url)), ...process.env }; // for `pngr view`
const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit", env });
for (const signal of FORWARDED) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot start the native program: ${error.message}`));
child.on("exit", (status, signal) => {
  // A shell's number for a signal is the fallback, since Node ignores some, such as SIGPIPE.
  process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 1);
  if (!signal) return;
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
