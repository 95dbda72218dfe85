// Turns the strings that scripts/build.js writes into WebAssembly modules, once each.

const modules = new Map<string, WebAssembly.Module>();

/** The first 256 characters are those that stand for each byte. */
function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const table = new Uint8Array(256);
  for (let byte = 0; byte < 256; byte++) table[binary.charCodeAt(byte)] = byte;
  const bytes = new Uint8Array(binary.length - 256);
  for (let index = 0; index < bytes.length; index++) bytes[index] = table[binary.charCodeAt(256 + index)] as number;
  return bytes;
}

export function compiled(binary: string): WebAssembly.Module {
  const module = modules.get(binary) ?? new WebAssembly.Module(bytesOf(binary));
  modules.set(binary, module);
  return module;
}
