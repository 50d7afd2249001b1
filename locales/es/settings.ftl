setting-refused = { $name }: { $cause }.
setting-not-one-of = { $typed } no es uno de { $choices }
setting-not-a-switch = { $typed } no es ni on ni off
setting-at-least-one = elige al menos uno
setting-just-one = elige solo uno
setting-unknown-experiment = experiment: { $typed } no es uno de { $experiments }.
setting-unknown = { $experiment } no tiene el parámetro { $typed }.
setting-too-many-steps = Una duración de { $duration } s con un dt de { $dt } s necesita { $steps } pasos, más que el límite de 10 millones.
setting-no-code = El método «mío» necesita código que ejecutar.
setting-bad-code = El código de «mío» no se puede ejecutar. { $cause }

setting-dt = Paso de tiempo dt
setting-k = Rigidez k
setting-m = Masa m
setting-c = Amortiguamiento c
setting-g = Gravedad g
setting-x0 = Posición inicial x₀
setting-v0 = Velocidad inicial v₀
setting-start-height = Altura inicial x₀
setting-duration = Duración
setting-steps = Pasos
setting-rate = Frecuencia de control
setting-method = Método
setting-methods = Métodos
setting-views = Vistas
setting-needs-one-spring = Tu código usa k, c, g u omega, que no tienen un valor único para muchos cuerpos. Usa force(p, v) y m.
setting-code = Código de «mío»

setting-value = { $label } = { $value } { $unit }
setting-plain-value = { $label } = { $value }
setting-on = sí
setting-off = no

claim-is = En { $run }, { $key } es { $stated }
claim-within = En { $run }, { $key } no pasa de { $stated }
claim-above = En { $run }, { $key } supera { $stated }
