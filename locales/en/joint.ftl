joint-title = Check your joints
joint-introduction = Use SI units. Each gain is one number, or one for each joint.
joint-inertia = Inertia, or a mass matrix (kg·m²)
joint-kp = Gain kp
joint-kd = Gain kd
joint-damping = Joint damping
joint-substeps = Steps per control step
joint-pd = Controller
joint-servo = the engine’s servo
joint-held = my own code
joint-implicit = Taken implicitly
joint-implicit-none = nothing implicit
joint-implicit-damping = implicit damping
joint-implicit-all = implicit damping and kd
joint-preset-mujoco = MuJoCo, Euler
joint-preset-implicitfast = MuJoCo, implicitfast
joint-preset-mujoco-torque = MuJoCo, my torques
joint-preset-pybullet = PyBullet, my torques

## A matrix or a list that is refused. Each is a clause.

joint-empty = enter a number
joint-not-a-number = { $typed } is not a number
joint-elided = the printout leaves numbers out as “...”. Print it with tolist()
joint-unmatched = a bracket has no partner
joint-too-many = that is above the limit of { $most } joints
joint-out-of-range = { $value } is out of range
joint-ragged = the matrix is ragged: row { $row } has { $cells } numbers, and the first has { $expected }
joint-not-square = the matrix is not square: it is { $rows } by { $columns }. Part its rows with “;” or new lines
joint-not-symmetric = the matrix is not symmetric: row { $row }, column { $column } holds { $cell }, but its mirror holds { $mirrored }
joint-no-inertia = the matrix is not positive definite: joint { $joint } has no inertia
joint-not-positive-definite = the matrix is not positive definite: some motion of joints 1 to { $joint } has no kinetic energy
joint-not-a-list = this is a matrix. Enter one number, or one for each joint
joint-wrong-count =
    there are { $given } numbers, but the inertia is for { $joints ->
        [one] { $joints } joint
       *[other] { $joints } joints
    }

## The answer

joint-grows = The motion grows until it explodes.
joint-grows-first = The arm explodes, joint { $joint } first.
joint-only-together = Each joint alone would be safe.
joint-substeps-cannot-help = Smaller substeps cannot help: they follow the same stale torque.
joint-least-cure = The least cure: { $cure }.
joint-settles = It settles.
joint-rings = It neither settles nor grows.
joint-safe-below = It is safe below dt = { $dt } s.
joint-one-pose = This holds for one pose, without contacts.
joint-head-cures = Cures that held in a run, least change first
joint-head-limits = Limits
joint-head-value = Value
joint-row-limit = Safe below dt (s)
joint-row-margin = Gains safe up to
joint-row-first = First joint to go
joint-row-radius = Growth in a control step
joint-no-limit = no limit
joint-none-safe = none is safe
joint-title-angles = Angle from the pose (rad)
joint-key-safe = safe
joint-key-grows = grows
joint-grip = the gains

## Cures. Each is an instruction with no full stop.

joint-cure-implicit-servo = use an implicit servo, as in MuJoCo’s implicitfast
joint-cure-servo = let the engine’s servo compute the torque
joint-cure-damping = set kd to 0, and implicit joint damping to { $damping }
joint-cure-step = shorten dt to { $dt } s
joint-cure-finer = shorten dt to { $dt } s, with { $substeps } to a control step
joint-cure-rate = control at { $rate } Hz: dt = { $dt } s, with { $substeps } to a control step
joint-cure-lower = lower { $gains }
joint-cure-raise = raise { $gains }
joint-cure-armature = add an armature of { $inertia } kg·m² to each joint
joint-gain-to = { $name } to { $value }
joint-gain-of = joint { $joint }’s { $name } to { $value }
joint-in-proportion = { $largest } at most, all in proportion
