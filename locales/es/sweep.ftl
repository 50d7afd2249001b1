sweep-title = El mapa de estabilidad
sweep-introduction = Cada punto es una simulación real. Arrastra el marcador para hallar dónde empieza a explotar la energía.
sweep-boundary = Mostrar la frontera prevista
sweep-steps = Pasos por simulación
sweep-size = Puntos por eje
sweep-dt-min = dt mínimo
sweep-dt-max = dt máximo
sweep-k-min = k mínima
sweep-k-max = k máxima
sweep-range-is-empty = El mínimo de { $name } ({ $low }) debe ser menor que el máximo ({ $high }).

sweep-result = En { $steps } con dt = { $dt } s y k = { $k } N/m, { $clause }.
sweep-not-linear = El paso no es lineal, así que no se puede prever ninguna frontera.
sweep-never-grows = No hay frontera: este método no crece con ningún paso.
sweep-always-grows = No hay frontera: este método crece con cualquier paso, y una celda oscura es solo una que aún no ha explotado.
sweep-boundary-at = Con esta rigidez la frontera está en dt = { $dt } s, donde ω·dt = { $z }.

sweep-title-map = Rigidez k (N/m)
sweep-title-energy = Energía E/E₀ en el marcador
sweep-key-lost = pierde: E/E₀ final
sweep-key-gained = gana: E/E₀ máximo
sweep-grip = El marcador
sweep-readout-cell = dt = { $dt } s; k = { $k } N/m
sweep-readout-exploded = explotó
sweep-readout-ratios = máximo { $peak }; final { $last }

sweep-claim-symplectic = El borde del mapa de Euler simpléctico está en ω·dt = { $stated }
sweep-claim-rk4 = El borde del mapa de RK4 está en ω·dt = { $stated }
sweep-claim-implicit = Euler implícito explota en { $stated } celdas
