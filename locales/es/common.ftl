### Spanish, translated by a language model. No native speaker has reviewed it.

decimal-mark = ,
out-of-range = fuera de rango
not-applicable = n/d
percent = { $number } %
times-sign = { $number }×
times-word = { $number } veces
quoted = «{ $text }»
list-and = { $others } y { $last }
list-or = { $others } o { $last }
between-items = {", "}
between-clauses = {"; "}
between-sentences = {" "}

steps =
    { $count ->
        [one] { $count } paso
       *[other] { $count } pasos
    }
