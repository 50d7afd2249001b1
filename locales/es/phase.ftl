phase-title = Una mancha de estados
phase-introduction = Cada punto del gato gris es un estado inicial. Arrástralo y observa su área.
phase-system = Sistema
phase-spring = resorte
phase-pendulum = péndulo
phase-preset-pendulum = Péndulo
phase-preset-past = Pasada la frontera

phase-result = Tras { $steps }, la mancha { $clauses }.
phase-area-under = tiene { $factor } su área inicial con { $method }
phase-stretched-under = está demasiado estirada para medirla con { $method }
phase-moment = paso { $step } de { $steps }

phase-matrix-of = La matriz de un paso con { $method }
phase-head-step = Un paso
phase-new-x = x nueva
phase-new-v = v nueva
phase-determinant = Determinante { $determinant }.
phase-measured-area = Área medida: { $factor } la inicial.
phase-unmeasured-area = El área está demasiado estirada para medirla.
phase-eigenvalues-are = Valores propios { $eigenvalues }: { $verdict }.
phase-complex-pair = { $real } ± { $imaginary }i, de módulo { $size }
phase-matrix-is-local = esta matriz solo vale cerca del centro de la mancha

phase-title-spin = Velocidad v (rad/s)
phase-axis-angle = ángulo x (rad)
phase-area = área { $factor }
phase-eigenvalues = valores propios, |λ| = { $size }
phase-eigenvalues-short = |λ| = { $size }
phase-grip-cat = El gato con { $method }
