// Fetching, compiling and instantiating the wasm modules, in a page and in Node.

interface EmscriptenHooks {
  instantiateWasm(
    imports: WebAssembly.Imports,
    onInstantiated: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}

/** The default export of the script that Emscripten generates for a module. */
export type ModuleFactory<T> = (hooks: EmscriptenHooks) => Promise<T>;

export async function readBytes(url: URL): Promise<BufferSource> {
  // Not an import, so that bundlers for the browser see no Node module.
  if (url.protocol === "file:") return process.getBuiltinModule("fs").promises.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  return response.arrayBuffer();
}

export interface InstanceFactory<T> {
  /** `compiledModule` is the result of `compile` in another thread. */
  (compiledModule?: WebAssembly.Module): Promise<T>;
  compile(): Promise<WebAssembly.Module>;
}

/** Returns a function that instantiates the module at `url`, which is fetched and compiled once. */
export function createInstanceFactory<T>(
  url: URL,
  createModule: ModuleFactory<T>,
): InstanceFactory<T> {
  let compilation: Promise<WebAssembly.Module> | undefined;
  const compile = () =>
    (compilation ??= readBytes(url)
      .then(WebAssembly.compile)
      .catch((cause: Error) => {
        compilation = undefined;
        throw new Error(`Pixelstep could not load ${url}: ${cause.message}`, { cause });
      }));
  const instantiate = async (compiledModule?: WebAssembly.Module) => {
    const module = compiledModule ?? (await compile());
    return new Promise<T>((resolve, reject) => {
      createModule({
        instantiateWasm(imports, onInstantiated) {
          WebAssembly.instantiate(module, imports).then(
            (instance) => onInstantiated(instance, module),
            reject,
          );
        },
      }).then(resolve, reject);
    });
  };
  return Object.assign(instantiate, { compile });
}

/** Imports a script that bundlers copy as an asset. tools/bundle.mjs marks the call for them. */
export function importAsset<T>(url: URL): Promise<T> {
  return import(url.href);
}
