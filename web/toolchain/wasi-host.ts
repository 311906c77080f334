import { type Fd, WASI } from "@bjorn3/browser_wasi_shim";

/** A WASI host with no environment variables. */
export function createWasi(commandLine: string[], descriptors: Fd[]): WASI {
  const host = new WASI(commandLine, [], descriptors, { debug: false });
  // The host's own version counts UTF-16 units, too few bytes for a non-ASCII argument.
  host.wasiImport.args_sizes_get = (countAddress: number, sizeAddress: number) => {
    const memory = new DataView(host.inst.exports.memory.buffer);
    memory.setUint32(countAddress, commandLine.length, true);
    memory.setUint32(sizeAddress, new TextEncoder().encode(commandLine.join(" ")).length + 1, true);
    return 0;
  };
  return host;
}
