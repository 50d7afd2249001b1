// What the build puts in scope around element.js.

declare const BUILD: {
  /** The core's file name without its extension. It holds a hash, so a script only ever meets its own wasm. */
  core: string;
  styles: string;
  /** The wasm in base64, in the single-file lesson. */
  inline: string;
};

/** The wasm-bindgen glue. Each call gives bindings for a fresh instance. */
declare function createBindings(): {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  signal(id: number, topic: string, payload: unknown): void;
};
