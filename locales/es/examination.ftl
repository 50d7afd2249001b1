exam-grows = el movimiento crece
exam-bounded = el movimiento ni crece ni se apaga
exam-decays = el movimiento se apaga
exam-near-rest = { $outcome } cerca de su posición de reposo
exam-at-dt = Con { $name } = { $dt }, { $outcome }.
exam-without-dt = Con estos valores { $outcome }.
exam-limit = Es estable mientras { $name } sea menor que { $limit }.
exam-no-safe-step = Ningún paso es tan pequeño que lo impida.
exam-no-limit = Ningún paso lo hace crecer.

exam-force-sign = La fuerza aleja { $position } de su posición de reposo, cuando un resorte la acerca. Si no es a propósito, hay un signo mal.
exam-damping-sign = El amortiguamiento empuja a favor de la velocidad, así que añade energía. Si no es a propósito, hay un signo mal.
exam-no-timestep = La actualización no tiene paso de tiempo, así que avanza lo mismo en un fotograma corto que en uno largo. Llámala a un ritmo fijo.
exam-missing-dt = Esta actualización no se multiplica por { $name }, así que cuenta fotogramas donde la otra cuenta segundos.
exam-per-frame = Cada paso quita el { $share } de la velocidad por corto que sea, así que más fotogramas amortiguan más.
exam-uncoupled = Las etapas de { $position } y de { $velocity } solo usan su propia pendiente. Runge–Kutta debe avanzar ambas a la vez, y esto gana energía como Euler explícito.
exam-constant-acceleration = La fórmula ½·a·dt² solo es exacta con fuerza constante. La de un resorte cambia durante el paso, y el paso gana energía.
exam-explicit = { $position } avanza con el valor anterior de { $velocity }, y la fuerza es la del valor anterior de { $position }. Eso añade energía en cada paso.
exam-gains-energy = Este paso añade algo de energía con cualquier dt, y no hay amortiguamiento que la quite.
exam-too-long = { $name } es { $times } veces el mayor paso estable, así que cada paso se pasa más que el anterior.
exam-too-strong = El resorte o el amortiguamiento es demasiado fuerte para una llamada, así que cada paso se pasa más que el anterior.
exam-frame-rate = Si { $name } es lo que dura un fotograma, el resultado depende de la tasa de fotogramas. Avanza mejor a un ritmo fijo.

exam-halves = el movimiento se reduce a la mitad cada { $seconds } s
exam-doubles = el movimiento se duplica cada { $seconds } s
exam-rates = Con una llamada por fotograma, a { $low } Hz { $slow }, y a { $high } Hz { $fast }.
exam-rates-without-dt = Con una llamada por fotograma, va { $times } veces más rápido a { $high } Hz que a { $low } Hz.

remedy-flip-sign = Cambia el signo.
remedy-multiply = Multiplica la actualización por el paso de tiempo.
remedy-scale-damping = Escala el amortiguamiento con el paso, para que toda tasa de fotogramas se vea como ahora 60 Hz.
remedy-new-velocity = Actualiza primero la velocidad, y avanza con la nueva.
remedy-symplectic = Usa Euler simpléctico: actualiza la velocidad con una sola fuerza, y avanza con la velocidad nueva.
remedy-shorter = Acorta el paso a { $dt }, y da más pasos para cubrir el mismo tiempo.
remedy-substeps = Divide el paso en { $count } subpasos.
remedy-cap = Que ningún paso supere { $dt }. Cada uno cubrirá menos tiempo, así que da más.
remedy-weaken = Multiplica la actualización por { $factor }, lo que hace más lento el movimiento.
exam-fix = El arreglo: { $remedies }
exam-no-fix = No se encontró un cambio pequeño que lo cure.

exam-state = { $position } es la posición y { $velocity }, la velocidad.
exam-state-previous = { $position } es la posición y { $velocity }, la anterior.
exam-timestep = { $name } es el paso de tiempo.
exam-constants = Constantes: { $constants }.
exam-other-axes = El mismo paso mueve también { $names }.
exam-left-out = Se omite: { $lines }.
exam-left-line = línea { $line }, { $code }
exam-left-lines = líneas { $line } a { $last }, { $code }
