trace-title = Línea a línea
trace-introduction = Cada listado es el código de un paso, con sus cuentas a la vista.
trace-mistakes = Errores
trace-force-after-move = fuerza tras mover
trace-old-velocity = velocidad anterior
trace-late-baseline = referencia tardía
trace-zero-energy = cociente con E₀ = 0

trace-right = Bien: { $method }
trace-wrong = Mal: { $mistake }
trace-head-step = Paso
trace-state = x = { $x }; v = { $v }
trace-stops = Se detiene tras el paso { $step }, donde { $cause }.
trace-moment = paso { $step }, línea { $line }
trace-moment-before = antes del paso 1

trace-invitation = Avanza para ejecutar la línea siguiente. ¿Qué masa se moverá primero?
trace-result = Tras { $steps }, { $clauses }.
trace-has = { $method } tiene { $factor } su energía inicial
trace-has-stopped = { $method } se ha detenido
trace-why-force-after-move = Tomar la fuerza después de mover convierte a Euler explícito en otro método, Euler con la posición primero.
trace-why-old-velocity = Avanzar con la velocidad anterior convierte a Euler simpléctico de nuevo en Euler explícito.
trace-why-late-baseline = Tomar E₀ después del primer paso oculta el error de ese paso en todos los cocientes.
trace-why-zero-energy = Una masa en reposo en el centro no tiene energía, así que el cociente es 0 ÷ 0: da la energía misma.
