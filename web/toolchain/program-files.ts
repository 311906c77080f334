// The file system of one run: the given files, and what the program writes. Nothing is real.
import { Directory, type Inode, PreopenDirectory, wasi } from "@bjorn3/browser_wasi_shim";
import { MemoryFile } from "./memory-file.js";
import { countCommonSuffix, getDirectory, normalizePath } from "./paths.js";

const maxOutputCount = 10_000;
const maxMissingCount = 10;

export interface OutputFile {
  /** Empty once the file has been overwritten. */
  name: string;
  file: MemoryFile;
}

/**
 * A program's paths depend on where its author ran it, so a path that names no file is resolved to
 * the given file with the longest common suffix, and a file can be created in any directory.
 */
export class ProgramDirectory extends PreopenDirectory {
  readonly outputs: OutputFile[] = [
    { name: "standard output", file: new MemoryFile() },
    { name: "standard error", file: new MemoryFile() },
  ];
  readonly readPaths = new Set<string>();
  readonly missingPaths = new Set<string>();
  readonly #givenFiles: ReadonlyMap<string, Uint8Array>;
  readonly #writtenFiles = new Map<string, OutputFile>();
  readonly #createdDirectories = new Set<string>();
  readonly #mainPath: string;

  constructor(givenFiles: ReadonlyMap<string, Uint8Array>, mainPath: string) {
    super("/", new Map());
    this.#givenFiles = givenFiles;
    this.#mainPath = mainPath;
  }

  #findGivenPath(path: string): string | undefined {
    const besideMain = normalizePath(`${getDirectory(this.#mainPath)}/${path}`);
    const exactPath = [besideMain, path].find((candidate) => this.#givenFiles.has(candidate));
    if (exactPath !== undefined) return exactPath;
    let bestPath: string | undefined;
    let bestCount = 0;
    for (const candidate of this.#givenFiles.keys()) {
      const count = countCommonSuffix(candidate, besideMain);
      if (count > bestCount) [bestPath, bestCount] = [candidate, count];
    }
    return bestPath;
  }

  #findDirectory(path: string): Directory | undefined {
    const prefix = path === "" ? "" : `${path}/`;
    const entries = new Map<string, Inode>();
    for (const filePath of [...this.#givenFiles.keys(), ...this.#writtenFiles.keys()]) {
      if (!filePath.startsWith(prefix)) continue;
      const [name, ...rest] = filePath.slice(prefix.length).split("/");
      entries.set(name, rest.length > 0 ? new Directory([]) : new MemoryFile());
    }
    const exists = entries.size > 0 || path === "" || this.#createdDirectories.has(path);
    return exists ? new Directory(entries) : undefined;
  }

  #findEntry(path: string): MemoryFile | Directory | undefined {
    const written = this.#writtenFiles.get(path)?.file;
    if (written) return written;
    const directory = this.#givenFiles.has(path) ? undefined : this.#findDirectory(path);
    const givenPath = directory ? undefined : this.#findGivenPath(path);
    if (givenPath === undefined) return directory;
    this.readPaths.add(givenPath);
    return new MemoryFile(this.#givenFiles.get(givenPath));
  }

  #createOutput(path: string, data?: Uint8Array): MemoryFile | undefined {
    if (this.outputs.length >= maxOutputCount) return undefined;
    const previous = this.#writtenFiles.get(path);
    if (previous) Object.assign(previous, { name: "", file: new MemoryFile() });
    const output = { name: path, file: new MemoryFile(data) };
    this.outputs.push(output);
    this.#writtenFiles.set(path, output);
    return output.file;
  }

  override path_open(
    _lookupFlags: number,
    requestedPath: string,
    openFlags: number,
    rights: bigint,
    _inheritedRights: bigint,
    descriptorFlags: number,
  ) {
    const path = normalizePath(requestedPath);
    const truncates = (openFlags & wasi.OFLAGS_TRUNC) !== 0;
    const creates = (openFlags & wasi.OFLAGS_CREAT) !== 0;
    let entry = truncates ? undefined : this.#findEntry(path);
    if (!entry && !creates) {
      if (this.missingPaths.size < maxMissingCount) this.missingPaths.add(requestedPath);
      return { ret: wasi.ERRNO_NOENT, fd_obj: null };
    }
    const isWritable = creates || (rights & BigInt(wasi.RIGHTS_FD_WRITE)) !== 0n;
    if (!entry || (isWritable && entry instanceof MemoryFile && !this.#writtenFiles.has(path))) {
      entry = this.#createOutput(path, entry?.data);
    }
    return entry?.path_open(0, rights, descriptorFlags) ?? { ret: wasi.ERRNO_NOSPC, fd_obj: null };
  }

  override fd_fdstat_get() {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0);
    fdstat.fs_rights_base = fdstat.fs_rights_inherited = 2n ** 30n - 1n;
    return { ret: wasi.ERRNO_SUCCESS, fdstat };
  }

  override path_filestat_get(_flags: number, path: string) {
    const entry = this.#findEntry(normalizePath(path));
    return { ret: entry ? wasi.ERRNO_SUCCESS : wasi.ERRNO_NOENT, filestat: entry?.stat() ?? null };
  }

  override path_create_directory(path: string): number {
    if (this.#findDirectory(normalizePath(path))) return wasi.ERRNO_EXIST;
    this.#createdDirectories.add(normalizePath(path));
    return wasi.ERRNO_SUCCESS;
  }
}
