frames-title = Los fotogramas no son pasos
frames-introduction = Cuatro bucles de juego reciben los mismos fotogramas desiguales. Dales uno lento.
frames-hitch = Duración del parón
frames-jitter = Irregularidad
frames-rate = Fotogramas
frames-loops = Bucles
frames-max-dt = Límite del tope
frames-dt = Paso del acumulador
frames-raw = tiempo bruto
frames-clamp = tope
frames-accumulator = acumulador
frames-exact = resorte exacto
frames-press = Parón

frames-gauge = ω·parón = { $z }
frames-result =
    { $count ->
        [one] Tras un parón: { $clauses }.
       *[other] Tras { $count } parones: { $clauses }.
    }
frames-result-so-far = Aún sin parones: { $clauses }.
frames-thrown = el { $name } salió lanzado { $factor } veces más lejos de lo debido
frames-overflowed = el { $name } se ha desbordado
frames-behind = el { $name } lleva { $behind } s de retraso
frames-on-time = el { $name } va en hora
frames-head-energy = E/E₀
frames-head-dropped = Tiempo perdido (s)
frames-head-error = Error de posición (m)

frames-position = Posición x (m)
frames-slow-frame = fotograma lento
