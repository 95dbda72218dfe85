import { Core, Status } from "./core.js";
import { errorFrom } from "./errors.js";
let core;
let lastCall = 0;
export class PureCall {
    operation;
    #id = ++lastCall;
    constructor(operation) {
        this.operation = operation;
    }
    step(values) {
        core ??= new Core();
        const { status, value } = core.step(this.#id, { ...values, operation: this.operation });
        if (status === Status.failed)
            throw errorFrom(value);
        return value;
    }
    end() {
        core?.end(this.#id);
    }
}
export function pure(operation, values) {
    return new PureCall(operation).step(values);
}
