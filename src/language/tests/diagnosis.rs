use crate::language::Program;
use crate::language::diagnosis::{Diagnosis, diagnose};
use crate::numerics::Method::{self, *};
use std::rc::Rc;

fn judge(asked: Method, code: &str) -> Diagnosis {
    diagnose(&Rc::new(Program::compile(code).unwrap()), Some(asked))
}

const RK4: &str = "a1 = force(p, v)/m; v2 = v + dt/2*a1; a2 = force(p + dt/2*v, v2)/m; v3 = v + dt/2*a2
    a3 = force(p + dt/2*v2, v3)/m; v4 = v + dt*a3; a4 = force(p + dt*v3, v4)/m
    p += dt/6*(v + 2*v2 + 2*v3 + v4); v += dt/6*(a1 + 2*a2 + 2*a3 + a4)";

#[test]
fn each_built_in_method_is_recognised_in_any_spelling() {
    for (method, code) in [
        (Explicit, include_str!("../../../examples/explicit.step")),
        (Explicit, "old = x; x = x + h*v; v = v - (k/m)*old*h"),
        (Symplectic, include_str!("../../../examples/symplectic.step")),
        (Symplectic, "const a = −(k/m) × q; // pasted\nq = q + v·dt + a·dt²;\nv += a * dt;"),
        (Explicit, "a = −ω²·x; v′ = v + dt·a; x′ = x + dt·v"),
        (Symplectic, "/* the lesson's\n notation */ v' = v - dt*omega^2*x; x' = x + dt*v'"),
        (PositionFirst, "p += v*dt; v += force(p)/m*dt"),
        (Verlet, include_str!("../../../examples/verlet.step")),
        (Verlet, "float a = force(p)/m; p += v*dt + 0.5f*a*dt**2; v += ½*(a + force(p)/m)*dt"),
        (Midpoint, "xm = p + v*dt/2; vm = v + force(p)/m*dt/2; p += vm*dt; v += force(xm, vm)/m*dt"),
        (Implicit, "v = (m*v - dt*k*p) / (m + dt*c + k*dt^2); p += dt*v"),
        (Rk4, RK4),
    ] {
        let diagnosis = judge(method, code);
        assert!(diagnosis.correct && diagnosis.matches == Some(method), "{code}: {}", diagnosis.sentence);
        let order = diagnosis.properties.unwrap().order.unwrap();
        assert!((order - f64::from(method.facts().order)).abs() < 0.1, "{code}: {order}");
    }
}

#[test]
fn each_mistake_is_named_in_two_spellings() {
    #[rustfmt::skip]
    let cases = [
        (Explicit, "force is taken after the move", 2, ["p += v*dt; v += force(p)/m*dt", "v -= dt*k*(x + dt*v)/m; x = x + dt*(v + dt*k*x/m)/(1 - dt*dt*k/m)"]),
        (Symplectic, "moves with the old velocity", 1, ["old = v; v += force(p)/m*dt; p += old*dt", "a = -k*x/m; x += h*v; v += h*a"]),
        (Symplectic, "symplectic too, but the task asks for velocity first", 1, ["p += v*dt; v += force(p)/m*dt", "q = q + h*v; v = v - h*k*q/m"]),
        (Symplectic, "velocity update is missing its dt", 1, ["v += force(p)/m; p += v*dt", "v = v - k/m*x; x = x + h*v"]),
        (Explicit, "position update is missing its dt", 2, ["a = force(p)/m; p += v; v += a*dt", "w = v; v -= k*x*h/m; x = w + x"]),
        (Symplectic, "multiplied by dt twice", 1, ["a = force(p)/m*dt; v += a*dt; p += v*dt", "v -= k/m*x*h^2; x += v*h"]),
        (Symplectic, "doubled dt", 1, ["v += 2*force(p)/m*dt; p += v*dt", "v += force(p)/m*dt; p += v*dt; p += v*dt"]),
        (Symplectic, "right only when m = 1", 1, ["v += force(p)*dt; p += v*dt", "a = -k*x; v = v + h*a; x = x + h*v"]),
        (Verlet, "only when m = 1", 1, ["v += force(p)*dt/2; p += v*dt; v += force(p)*dt/2", "v -= k*x*h/2; x += v*h; v -= k*x*h/2/m"]),
        (Symplectic, "only for one stiffness", 1, ["v -= p/m*dt; p += v*dt", "v -= x*h; x += v*h"]),
        (Symplectic, "force has the wrong sign", 1, ["v -= force(p)/m*dt; p += v*dt", "a = k*x/m; v += a*h; x += v*h"]),
        (Explicit, "position update has the wrong sign", 2, ["a = force(p)/m; p -= v*dt; v += a*dt", "a = -k*x/m; x = x + h*-v; v += a*h"]),
        (Symplectic, "p is never updated", 1, ["v += force(p)/m*dt", "v -= k*x/m*h; moved = x + v*h"]),
        (Explicit, "v is never updated", 1, ["p += v*dt", "vv = v + force(x)/m*h; x = x + h*v"]),
        (Symplectic, "v is never updated", 1, ["w = v + force(p)/m*dt; p += w*dt", "x += h*v - h*h*k*x/m"]),
        (Symplectic, "add a rate times dt to the old value", 2, ["v = force(p)/m*dt; p += v*dt", "v = -k*x*h/m; x = x + h*v"]),
        (Symplectic, "depends on t", 1, ["v += force(p)/m*t; p += v*t", "v -= k*x/m*t; x += v*h"]),
        (Symplectic, "ignores dt", 1, ["v += force(p)/m*0.01; p += v*0.01", "s = 1/60; v -= k*x/m*s; x += v*s"]),
        (Verlet, "leapfrog", 1, [include_str!("../../../examples/mine-starter.step"), "w = v - k/m*(x + h*v/2)*h; x += (v + w)*h/2; v = w"]),
        (Explicit, "added ½·a·dt²", 1, ["a = force(p)/m; p += v*dt + 0.5*a*dt^2; v += a*dt", "w = v - k*x/m*h; x += (v + w)/2*h; v = w"]),
    ];
    for (asked, phrase, step, spellings) in cases {
        for code in spellings {
            let Diagnosis { correct, sentence, .. } = judge(asked, code);
            assert!(
                !correct && sentence.contains(phrase) && sentence.contains(&format!("part at step {step}")),
                "{code}: {sentence}"
            );
        }
    }
}

#[test]
fn the_added_half_term_is_compared_over_a_hundred_steps() {
    let note = &judge(Explicit, "a = force(p)/m; p += v*dt + a*dt*dt/2; v += a*dt").notes[0];
    assert!(note.contains("1.610×") && note.contains("2.705×"), "{note}");
}

#[test]
fn ignoring_damping_is_only_a_note() {
    let diagnosis = judge(Symplectic, "v += -(k/m) * x * dt; x += v * dt");
    assert!(diagnosis.correct && diagnosis.notes[0].contains("damping or gravity"));
    let halves = judge(Verlet, "v += force(p)/m*dt/2; p += v*dt; v += force(p)/m*dt/2");
    assert!(halves.correct && halves.notes[0].contains("which velocity"));
}

#[test]
fn the_solutions_hold_under_damping_and_gravity_too() {
    for task in &crate::experiments::exercise::TASKS {
        let diagnosis = judge(task.asked.unwrap_or(Verlet), task.solution);
        assert!(diagnosis.correct && diagnosis.notes.is_empty(), "{}", task.solution);
    }
}

#[test]
fn any_linear_code_gets_its_determinant_and_limit() {
    let properties = |code: &str| {
        judge(Explicit, code)
            .properties
            .map(|properties| (properties.determinant, properties.limit.unwrap_or(f64::MAX)))
    };
    assert!((properties(RK4).unwrap().1 - 8f64.sqrt()).abs() < 1e-9);
    // Twenty substeps outgrow the formulas.
    for substeps in [2, 20] {
        let (determinant, limit) =
            properties(&format!("v += force(p)/m*dt/{substeps}; p += v*dt/{substeps}\n").repeat(substeps))
                .unwrap();
        assert!(
            (determinant - 1.0).abs() < 1e-12 && (limit / substeps as f64 - 2.0).abs() < 1e-6,
            "{substeps}: {limit}"
        );
    }
    for code in ["v -= p^3*dt; p += v*dt", "v += 1; p += v*dt", "v -= p*t*dt; p += v*dt"] {
        assert!(judge(Explicit, code).properties_sentence().contains("not linear"), "{code}");
    }
}

#[test]
fn division_by_zero_and_overflow_are_explained() {
    assert!(
        judge(Explicit, "a = force(p)\n\nv += a / c\np += v").sentence.ends_with("line 3 divides by zero.")
    );
    assert!(judge(Explicit, "big = 1e200 * 1e200\np = big * v").sentence.contains("line 1 overflows"));
}
