clinic-title = Pega tu código
clinic-introduction = La actualización de un oscilador, tal como está en tu editor. Nunca sale de este navegador.
clinic-code = Tu código
clinic-values = Valores que le faltan al código, como nombre=valor; nombre=valor
clinic-position = Posición
clinic-velocity = Velocidad, o posición anterior
clinic-timestep = Paso de tiempo, o «none»
clinic-needs-values = El código no dice cuánto valen:
clinic-correct = ¿Mal leído? Nómbralos tú
clinic-line = Línea { $line }
clinic-apply = Aplicar el arreglo

clinic-read-orders = Lee «Los dos órdenes».
clinic-read-better = Lee «Pasos mejores».
clinic-read-energy = Lee «Vigila la energía».
clinic-read-boundary = Lee «La frontera».
clinic-read-steps = Lee «Estado y pasos».
clinic-read-frames = Lee «Los fotogramas no son pasos».
clinic-read-chain = Busca el modo más rápido en la cadena.

clinic-before = Tu código
clinic-after = Con el arreglo
clinic-calls = llamadas
clinic-waiting = La simulación aparece cuando se puede leer el código.
clinic-plot = La gráfica muestra la distancia al reposo, como múltiplo de la distancia inicial.
clinic-with-fix = Con el arreglo: { $verdict }
clinic-no-diagnosis = Todavía no hay diagnóstico.
