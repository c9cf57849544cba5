/**
 * Watches the modules that a script compiles and instantiates. The engine still does all the work,
 * and the script gets the engine's own objects and errors.
 */

import { intercept } from "./activity";

const { Instance, Module, compile, compileStreaming, instantiate } = WebAssembly;

/** One attempt to instantiate a module. */
export interface Instantiation {
  /** What to instantiate in the module's place, and what more it imports. */
  copy?: { module: WebAssembly.Module; imports: Record<string, object> };
  /** Gives what the module is to get in place of the script's value for an import. */
  imported(module: string, name: string, value: unknown): unknown;
  /** If this is there, the engine must do all of its work at once, in `make`. */
  around?(make: () => WebAssembly.Instance): WebAssembly.Instance;
  succeeded(instance: WebAssembly.Instance): void;
  failed(error: unknown): void;
}

export interface Watcher {
  /** The address from which these bytes can be streamed, so that a trace names their file. */
  addressOf?(bytes: Uint8Array): string | undefined;
  compiled(
    module: WebAssembly.Module,
    bytes: Uint8Array,
    isStreamed: boolean,
    options?: Options,
  ): void;
  instantiating(module: WebAssembly.Module): Instantiation;
  /** Told of each promise that the script is given. */
  awaited<T>(work: Promise<T>): Promise<T>;
}

type Options = WebAssembly.WebAssemblyCompileOptions;

export function watchWebAssembly(watcher: Watcher, fetchBlob: typeof fetch): void {
  async function compileBytes(source: BufferSource, options?: Options) {
    const bytes = copyOf(source);
    const address = bytes && watcher.addressOf?.(bytes);
    const module = await (address
      ? compileStreaming(fetchBlob(address), options)
      : compile(source, options));
    if (bytes) watcher.compiled(module, bytes, !!address, options);
    return module;
  }

  async function compileResponse(source: Response | PromiseLike<Response>, options?: Options) {
    const response = await source;
    const copy = response instanceof Response && !response.bodyUsed ? response.clone() : null;
    const module = await compileStreaming(response, options);
    if (copy)
      watcher.compiled(module, new Uint8Array(await copy.arrayBuffer()), !!response.url, options);
    return module;
  }

  async function instantiateModule(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
    const attempt = watcher.instantiating(module);
    try {
      const given = watched(imports, attempt);
      const made = attempt.copy?.module ?? module;
      const instance =
        attempt.around?.(() => new Instance(made, given)) ?? (await instantiate(made, given));
      attempt.succeeded(instance);
      return instance;
    } catch (error) {
      attempt.failed(error);
      throw error;
    }
  }

  async function instantiateNew(made: Promise<WebAssembly.Module>, imports?: WebAssembly.Imports) {
    const module = await made;
    return { instance: await instantiateModule(module, imports), module };
  }

  const api = WebAssembly as unknown as Record<string, (...args: never[]) => unknown>;
  const replace = <Args extends unknown[]>(name: string, by: (...args: Args) => Promise<unknown>) =>
    intercept(api, name, (_, ...args) => watcher.awaited(by(...(args as unknown as Args))));
  type Rest = [imports?: WebAssembly.Imports, options?: Options];
  replace("compile", compileBytes);
  replace("compileStreaming", compileResponse);
  replace("instantiate", (source: BufferSource, ...[imports, options]: Rest) =>
    source instanceof Module
      ? instantiateModule(source, imports)
      : instantiateNew(compileBytes(source, options), imports),
  );
  replace("instantiateStreaming", (source: Response, ...[imports, options]: Rest) =>
    instantiateNew(compileResponse(source, options), imports),
  );
  WebAssembly.Module = new Proxy(Module, {
    construct(Native, args, Made) {
      const module = Reflect.construct(Native, args, Made);
      watcher.compiled(module, copyOf(args[0]) as Uint8Array, false, args[1]);
      return module;
    },
  });
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Native, [module, imports], Made) {
      const attempt = watcher.instantiating(module);
      try {
        const made = attempt.copy?.module ?? module;
        const make = () => Reflect.construct(Native, [made, watched(imports, attempt)], Made);
        const instance = attempt.around?.(make) ?? make();
        attempt.succeeded(instance);
        return instance;
      } catch (error) {
        attempt.failed(error);
        throw error;
      }
    },
  });
  for (const Watched of [WebAssembly.Module, WebAssembly.Instance]) {
    Watched.prototype.constructor = Watched;
  }
}

/** Null for what is not bytes, which the engine will refuse in its own words. */
function copyOf(source: unknown): Uint8Array | null {
  if (source instanceof ArrayBuffer) return new Uint8Array(source.slice());
  if (!ArrayBuffer.isView(source)) return null;
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
}

/** The import object, read as the engine reads it: once for each import, and in order. */
function watched(imports: WebAssembly.Imports | undefined, attempt: Instantiation) {
  const added = attempt.copy?.imports ?? {};
  if (Object(imports) !== imports) return (attempt.copy ? added : imports) as typeof imports;
  const members = (module: string, owner: Record<string, unknown>) =>
    new Proxy({}, { get: (_, name: string) => attempt.imported(module, name, owner[name]) });
  const modules = (module: string, owner?: WebAssembly.ModuleImports) =>
    owner && Object(owner) === owner ? members(module, owner) : owner;
  return new Proxy(
    {},
    {
      get: (_, module: string) =>
        Object.hasOwn(added, module) ? added[module] : modules(module, imports?.[module]),
    },
  );
}
