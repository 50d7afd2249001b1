joint-title = Revisa tus articulaciones
joint-introduction = Usa unidades del SI. Cada ganancia es un número, o uno por articulación.
joint-inertia = Inercia, o matriz de masas (kg·m²)
joint-kp = Ganancia kp
joint-kd = Ganancia kd
joint-damping = Amort. articular
joint-substeps = Pasos por paso de control
joint-pd = Controlador
joint-servo = el servo del motor
joint-held = mi propio código
joint-implicit = Se toma implícito
joint-implicit-none = nada implícito
joint-implicit-damping = amortiguamiento implícito
joint-implicit-all = amortiguamiento y kd implícitos
joint-preset-mujoco = MuJoCo, Euler
joint-preset-implicitfast = MuJoCo, implicitfast
joint-preset-mujoco-torque = MuJoCo, mis pares
joint-preset-pybullet = PyBullet, mis pares

joint-empty = escribe un número
joint-not-a-number = { $typed } no es un número
joint-elided = lo impreso omite números con «...». Imprímelo con tolist()
joint-unmatched = hay un corchete sin pareja
joint-too-many = eso supera el límite de { $most } articulaciones
joint-out-of-range = { $value } está fuera de rango
joint-ragged = la matriz es irregular: la fila { $row } tiene { $cells } números, y la primera, { $expected }
joint-not-square = la matriz no es cuadrada: es de { $rows } por { $columns }. Separa sus filas con «;» o con saltos de línea
joint-not-symmetric = la matriz no es simétrica: en la fila { $row }, columna { $column }, hay { $cell }, y en su reflejo, { $mirrored }
joint-no-inertia = la matriz no es definida positiva: la articulación { $joint } no tiene inercia
joint-not-positive-definite = la matriz no es definida positiva: algún movimiento de las articulaciones 1 a { $joint } no tiene energía cinética
joint-not-a-list = esto es una matriz. Escribe un número, o uno por articulación
joint-wrong-count =
    hay { $given } números, pero la inercia es de { $joints ->
        [one] { $joints } articulación
       *[other] { $joints } articulaciones
    }

joint-grows = El movimiento crece hasta explotar.
joint-grows-first = El brazo explota, empezando por la articulación { $joint }.
joint-only-together = Cada articulación por separado sería segura.
joint-substeps-cannot-help = Los subpasos más cortos no ayudan: siguen el mismo par atrasado.
joint-least-cure = El remedio mínimo: { $cure }.
joint-settles = Se asienta.
joint-rings = Ni se asienta ni crece.
joint-safe-below = Es seguro por debajo de dt = { $dt } s.
joint-one-pose = Esto vale para una postura, sin contactos.
joint-head-cures = Remedios comprobados en una simulación, de menor a mayor cambio
joint-head-limits = Límites
joint-head-value = Valor
joint-row-limit = Seguro bajo dt (s)
joint-row-margin = Ganancias seguras hasta
joint-row-first = Primera articulación en fallar
joint-row-radius = Crecimiento por paso de control
joint-no-limit = sin límite
joint-none-safe = ninguno es seguro
joint-title-angles = Ángulo desde la postura (rad)
joint-key-safe = seguro
joint-key-grows = crece
joint-grip = las ganancias

joint-cure-implicit-servo = usa un servo implícito, como en implicitfast de MuJoCo
joint-cure-servo = deja que el servo del motor calcule el par
joint-cure-damping = pon kd a 0 y el amortiguamiento articular implícito a { $damping }
joint-cure-step = acorta dt a { $dt } s
joint-cure-finer = acorta dt a { $dt } s, con { $substeps } por paso de control
joint-cure-rate = controla a { $rate } Hz: dt = { $dt } s, con { $substeps } por paso de control
joint-cure-lower = baja { $gains }
joint-cure-raise = sube { $gains }
joint-cure-armature = añade una armadura de { $inertia } kg·m² a cada articulación
joint-gain-to = { $name } a { $value }
joint-gain-of = { $name } de la articulación { $joint } a { $value }
joint-in-proportion = { $largest } como mucho, todas en proporción
