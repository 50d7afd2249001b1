run-stops = { $method } se detiene tras el paso { $step }, donde { $cause }
run-has-grown = { $method } ha crecido hasta { $factor } su energía inicial
run-has-gained = { $method } ha ganado un { $share } y sigue creciendo
run-is-unstable = { $method } es inestable, aunque esta simulación no lo muestra
run-stays-within = { $method } no se desvía más de un { $share }
run-swings = { $method } no explota, pero oscila un { $share }
run-keeps = { $method } conserva el { $share } de su energía
run-has-lost = { $method } ha perdido un { $share }
run-loses-little = { $method } pierde demasiado poco para medirlo
run-decays-later = { $method } está de momento en { $factor }, y al final decae
run-ends-at = { $method } termina con { $factor } su energía inicial

run-sentence = { $clauses }.
run-no-energy = La masa parte del reposo en el centro, así que E₀ = 0 y el cociente E/E₀ no está definido.
run-overflowed = desbordado
run-not-linear = no lineal
gauge-omega-dt = ω·dt = { $z }
head-method = Método
gauge-right = { $right } de { $all } bien
