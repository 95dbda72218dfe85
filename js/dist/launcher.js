#!/usr/bin/env node
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
function fail(message) {
    console.error(`pngr: ${message}`);
    process.exit(1);
}
function findProgram() {
    const name = `pngr-${process.platform}-${process.arch}`;
    try {
        return createRequire(import.meta.url).resolve(`${name}/pngr`);
    }
    catch {
        const remedy = name === "pngr-linux-x64"
            ? "install it beside this one"
            : "it is built only for Linux on x86-64, so build pngr from its source";
        return fail(`the command needs the package ${name}, which is missing; ${remedy}. The library works without it.`);
    }
}
const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of FORWARDED)
    process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot start the native program: ${error.message}`));
child.on("exit", (status, signal) => {
    process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 1);
    if (!signal)
        return;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
});
