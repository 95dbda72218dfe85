import { type Arguments } from "./core.js";
/** A call of several steps. End it unless it has run to its last step. */
export declare class PureCall {
    #private;
    readonly operation: string;
    constructor(operation: string);
    step<T>(values: Arguments): T;
    end(): void;
}
export declare function pure<T>(operation: string, values: Arguments): T;
