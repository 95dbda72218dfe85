// The viewer's operations that need no archive. They run at once, on this thread.
import { type Arguments, Core, Status } from "../core.js";
import { errorFrom } from "../errors.js";
import binary from "./binary.js";

let core: Core | undefined;

export function pure<T>(operation: string, values: Arguments): T {
  core ??= new Core(binary);
  const { status, value } = core.step(0, { ...values, operation });
  if (status === Status.failed) throw errorFrom(value);
  return value as T;
}
