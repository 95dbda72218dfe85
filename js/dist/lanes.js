import { abortable } from "./abort.js";
export class Lanes {
    #waiting = new Set();
    #free;
    constructor(count) {
        this.#free = count;
    }
    async run(task, signal) {
        let admit = () => { };
        const admitted = new Promise((resolve) => {
            admit = resolve;
        });
        try {
            if (this.#free > 0) {
                this.#free--;
            }
            else {
                this.#waiting.add(admit);
                await abortable(admitted, signal);
            }
            return await task();
        }
        finally {
            if (!this.#waiting.delete(admit))
                this.#passOn();
        }
    }
    #passOn() {
        const [next] = this.#waiting;
        if (next) {
            this.#waiting.delete(next);
            next();
        }
        else {
            this.#free++;
        }
    }
}
