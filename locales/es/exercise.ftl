exercise-title = Escríbelo tú
exercise-introduction = Cambia p (posición) y v (velocidad) para dar un paso. Puedes leer dt, m, k, c, g y t, y llamar a force(p).
exercise-explicit = Euler explícito
exercise-symplectic = Euler simpléctico
exercise-mine = Cualquier método: este es «mío»
exercise-script = Guion RUN
exercise-tab-script = guion

exercise-hint = Pista
exercise-next-hint = Otra pista
exercise-show-solution = Ver la solución
exercise-hide-solution = Ocultar la solución
exercise-hint-rates = Tanto p como v cambian en su ritmo por dt. El ritmo de p es v, y el de v es a.
exercise-hint-old-values = Euler explícito solo usa valores del inicio del paso.
exercise-hint-move-first = Mueve p mientras v conserva su valor anterior.
exercise-hint-same-lines = Tiene las mismas líneas que Euler explícito.
exercise-hint-new-velocity = La posición debe avanzar con la velocidad que acabas de actualizar.
exercise-hint-verlet = Prueba Verlet: dale a v la mitad de su cambio, mueve p un paso entero y dale a v la otra mitad.
exercise-hint-second-force = La segunda mitad necesita la fuerza en la posición nueva, así que llama otra vez a force(p).
exercise-hint-drag = Con rozamiento, esa fuerza necesita además una estimación de la velocidad final, como segundo argumento.

exercise-not-started = Sin empezar: todavía no se actualiza ni p ni v.
exercise-only-the-starter = Este es el código de partida, sin cambios.
exercise-with-yours = Con tu código:
exercise-with-built-in = Con los métodos incorporados:
exercise-output-cut = … (la línea de comandos imprime el resto)
exercise-is-right = tu { $method } es correcto
exercise-is-not-right = tu { $method } aún no es correcto

exercise-title-energy = E/E₀, { $name }
exercise-key-expected = esperado
exercise-key-yours = el tuyo
