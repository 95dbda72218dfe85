// Operations that need no archive. They share one instance of the core, and run at once.
import binary from "./binary.js";
import { type Arguments, Core, Status } from "./core.js";
import { errorFrom } from "./errors.js";

let core: Core | undefined;
let lastCall = 0;

/** A call of several steps. End it unless it has run to its last step. */
export class PureCall {
  readonly #id = ++lastCall;

  constructor(readonly operation: string) {}

  step<T>(values: Arguments): T {
    core ??= new Core(binary);
    const { status, value } = core.step(this.#id, { ...values, operation: this.operation });
    if (status === Status.failed) throw errorFrom(value);
    return value as T;
  }

  end(): void {
    core?.end(this.#id);
  }
}

export function pure<T>(operation: string, values: Arguments): T {
  return new PureCall(operation).step(values);
}
