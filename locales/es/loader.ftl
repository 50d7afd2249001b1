loader-loading = Cargando la figura…
loader-not-started = La figura no pudo arrancar
loader-stopped = La simulación se detuvo inesperadamente
loader-restart = Reiniciar
loader-not-fetched = no se pudo descargar. Si el sitio se acaba de actualizar, recarga la página.
loader-no-simd = este navegador no tiene WebAssembly con SIMD. Lo tienen Chrome, Edge y Firefox actuales, y Safari desde la versión 16.4.
