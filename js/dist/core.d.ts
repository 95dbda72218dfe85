type Scalar = string | number | bigint | boolean | ArrayBufferView;
/** An operation's arguments. `undefined` and `false` are left out. */
export type Arguments = Readonly<Record<string, Scalar | readonly Scalar[] | undefined>>;
/** The numbers of `wasm::Status`. */
export declare const Status: {
    readonly done: 0;
    readonly more: 1;
    readonly missing: 2;
    readonly failed: 3;
};
export interface Outcome {
    status: number;
    value: unknown;
    /** The memory of the value's typed arrays, which a worker transfers. */
    buffers: ArrayBuffer[];
}
export declare class Core {
    #private;
    constructor();
    get memoryBytes(): number;
    /** Starts or continues the call with this number. */
    step(call: number, values: Arguments): Outcome;
    /** Gives up a call that has not ended. */
    end(call: number): void;
}
export {};
