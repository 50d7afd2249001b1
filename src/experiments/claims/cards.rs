//! The claims behind each experiment card's badge. These run in the reader's browser too.

use super::{Claim, Test::*, claim};

#[rustfmt::skip]
pub static CARDS: &[Claim] = &[
    claim("fall.explicit", "freefall", "methods.explicit.error", Is, "0.981", "At dt = 0.1 s, explicit Euler’s error is # m"),
    claim("fall.symplectic", "freefall", "methods.symplectic.error", Is, "−0.981", "Symplectic Euler’s is the opposite, # m"),
    claim("fall.explicit-halves", "freefall", "methods.explicit.halving_ratio", Is, "0.500", "Halving dt multiplies explicit Euler’s error by #"),
    claim("fall.symplectic-halves", "freefall", "methods.symplectic.halving_ratio", Is, "0.500", "Halving dt multiplies symplectic Euler’s error by #"),
    claim("fall.midpoint", "freefall", "methods.midpoint.error_over_floor", Within, "1", "Midpoint’s error is at most #× the roundoff floor"),
    claim("fall.rk4", "freefall", "methods.rk4.error_over_floor", Within, "1", "RK4’s error is at most #× the roundoff floor"),
    claim("order.euler", "freefall?c=0.5", "methods.symplectic.order", Is, "1", "With drag, symplectic Euler’s measured order is #"),
    claim("order.midpoint", "freefall?c=0.5", "methods.midpoint.order", Is, "2", "With drag, midpoint’s measured order is #"),
    claim("order.rk4", "freefall?c=0.5", "methods.rk4.order", Is, "4", "With drag, RK4’s measured order is #"),

    claim("energy.explicit-passes", "spring", "methods.explicit.energy_ratio", Above, "50", "On the default spring, explicit Euler’s energy passes #×"),
    claim("energy.symplectic", "spring", "methods.symplectic.max_deviation", Within, "8.6%", "Symplectic Euler stays within #"),
    claim("energy.midpoint", "spring", "methods.midpoint.energy_change", Is, "2.5%", "Midpoint gains #"),
    claim("energy.rk4", "spring", "methods.rk4.max_deviation", Within, "0.004%", "RK4 stays within #"),

    claim("edge.symplectic", "sweep", "edge", Is, "2.0", "The edge of symplectic Euler’s map is at ω·dt = #"),
    claim("edge.rk4", "sweep?method=rk4", "edge", Is, "2.8", "The edge of RK4’s map is at ω·dt = #"),
    claim("edge.implicit", "sweep?method=implicit", "exploded_cells", Is, "0", "Implicit Euler explodes in # cells"),
];
