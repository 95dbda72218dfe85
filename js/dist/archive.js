export class PangenomeArchive {
    calls;
    formatVersion;
    constructor(calls, opened) {
        this.calls = calls;
        this.formatVersion = opened.formatVersion;
    }
    cacheStats() {
        return this.calls.cacheStats();
    }
    clearCaches() {
        this.calls.run("clearCaches").catch(() => { });
    }
    close() {
        return this.calls.close();
    }
}
