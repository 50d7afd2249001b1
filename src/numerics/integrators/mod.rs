//! The built-in methods: one file each, and one line in the list below.

use super::{Number, State, System};

/// A loop that is compiled once per method, with the step inlined into it.
pub trait Kernel<N> {
    type Output;

    /// `step` takes a state and a timestep.
    fn run(self, step: impl FnMut(State<N>, N) -> State<N>) -> Self::Output;
}

pub struct Facts {
    pub id: &'static str,
    pub aliases: &'static [&'static str],
    /// As it is written in the middle of a sentence.
    pub label: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "declared for the test that measures it"))]
    pub order: u8,
    file: &'static str,
}

impl Facts {
    /// The step function, as compiled.
    pub fn source(&self) -> &'static str {
        &self.file[self.file.find("///").unwrap_or(0)..]
    }
}

macro_rules! methods {
    ($($variant:ident: $module:ident, $id:literal $(| $alias:literal)*, $label:literal, order $order:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Method {
            $($variant),*
        }

        impl Method {
            pub const ALL: &[Method] = &[$(Method::$variant),*];

            pub const fn facts(self) -> &'static Facts {
                match self {
                    $(Method::$variant => &Facts {
                        id: $id,
                        aliases: &[$($alias),*],
                        label: $label,
                        order: $order,
                        file: include_str!(concat!(stringify!($module), ".rs")),
                    }),*
                }
            }

            #[inline(always)]
            pub fn drive<N: Number, K: Kernel<N>>(self, system: &impl System<N>, kernel: K) -> K::Output {
                match self {
                    $(Method::$variant => kernel.run(#[inline(always)] |state, dt| $module::step(system, state, dt))),*
                }
            }

            pub fn step<N: Number>(self, system: &impl System<N>, state: State<N>, dt: N) -> State<N> {
                match self {
                    $(Method::$variant => $module::step(system, state, dt)),*
                }
            }
        }
    };
}

mod explicit;
mod implicit;
mod midpoint;
mod position_first;
mod rk4;
mod symplectic;
mod verlet;

methods! {
    Explicit: explicit, "explicit", "explicit Euler", order 1;
    Symplectic: symplectic, "symplectic" | "semi-implicit" | "velocity-first", "symplectic Euler", order 1;
    Midpoint: midpoint, "midpoint", "midpoint", order 2;
    Rk4: rk4, "rk4", "RK4", order 4;
    PositionFirst: position_first, "position-first", "position-first Euler", order 1;
    Verlet: verlet, "verlet", "Verlet", order 2;
    Implicit: implicit, "implicit", "implicit Euler", order 1;
}

impl Method {
    pub fn with_id(id: &str) -> Option<Method> {
        Method::ALL.iter().copied().find(|method| method.facts().id == id)
    }
}
