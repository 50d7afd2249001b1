## Shown before the core has started, so the build copies them into steplab.js. They take no placeholders.

loader-loading = Loading the figure…
loader-not-started = The figure could not start
loader-stopped = The simulation stopped unexpectedly
loader-restart = Restart
loader-not-fetched = could not be fetched. If the site was just updated, reload the page.
loader-no-simd = this browser lacks WebAssembly with SIMD. A current Chrome, Edge or Firefox has it, and Safari from 16.4.
