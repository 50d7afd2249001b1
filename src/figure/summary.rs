//! Results as programs read them. They are the same in every language.

use crate::language::clinic::{AtRate, Consultation, FRAME_RATES, Symptom};
use crate::language::diagnosis::Diagnosis;
use crate::numerics::Verdict;
use crate::text::{self, Text};
use serde::{Serialize, Serializer};

pub type Summary = serde_json::Value;

/// A number that is not finite becomes null.
pub fn summarise(summary: impl Serialize) -> Summary {
    let mut summary = serde_json::to_value(summary).unwrap_or_default();
    whole_numbers(&mut summary);
    summary
}

/// Writes 2 and not 2.0, which a program would read as another type.
fn whole_numbers(value: &mut Summary) {
    match value {
        Summary::Object(entries) => entries.values_mut().for_each(whole_numbers),
        Summary::Array(items) => items.iter_mut().for_each(whole_numbers),
        _ => {
            if let Some(number) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e9)
            {
                *value = (number as i64).into();
            }
        }
    }
}

/// For `#[serde(serialize_with = "by_id")]`: a list of ids and results becomes an object, in its order.
pub fn by_id<T: Serialize, S: Serializer>(entries: &[(&'static str, T)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(entries.iter().map(|(id, entry)| (id, entry)))
}

#[derive(Serialize)]
struct DiagnosisSummary {
    correct: bool,
    matches: Option<&'static str>,
    diagnosis: String,
    notes: String,
    linear: bool,
    determinant: Option<f64>,
    order: Option<f64>,
    limit_omega_dt: Option<f64>,
}

/// What `steplab check --json` prints, and a figure reports for each of its editors.
pub fn diagnosis_summary(diagnosis: &Diagnosis) -> Summary {
    let properties = diagnosis.properties.as_ref();
    summarise(DiagnosisSummary {
        correct: diagnosis.correct,
        matches: diagnosis.matches.map(|method| method.facts().id),
        diagnosis: text::diagnosis::sentence(diagnosis).to_string(),
        notes: Text::sentences(text::diagnosis::notes(diagnosis)).to_string(),
        linear: properties.is_some(),
        determinant: properties.map(|properties| properties.determinant),
        order: properties.and_then(|properties| properties.order),
        limit_omega_dt: properties.and_then(|properties| properties.limit),
    })
}

#[derive(Serialize)]
struct FindingSummary {
    id: &'static str,
    line: usize,
    message: String,
}

#[derive(Serialize)]
struct RateSummary {
    rate: f64,
    verdict: &'static str,
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct ConsultationSummary<'a> {
    position: &'a str,
    velocity: &'a str,
    timestep: Option<&'a str>,
    dt: Option<f64>,
    method: Option<&'static str>,
    linear: bool,
    verdict: &'static str,
    limit_dt: Option<f64>,
    findings: Vec<FindingSummary>,
    frame_rates: Vec<RateSummary>,
    left_out: Vec<usize>,
    fix: Option<&'a str>,
}

/// What `steplab diagnose --json` prints, and the clinic's figure reports.
pub fn consultation_summary(done: &Consultation) -> Summary {
    let found = &done.found;
    let finding = |&Symptom { ailment, line }| FindingSummary {
        id: ailment.id(),
        line,
        message: text::clinic::cause(found, ailment).to_string(),
    };
    let at_rate = |(at, rate): (AtRate, f64)| RateSummary {
        rate,
        verdict: at.verdict.id(),
        seconds: (at.verdict != Verdict::Bounded).then_some(at.seconds),
    };
    summarise(ConsultationSummary {
        position: found.position(),
        velocity: found.velocity(),
        timestep: found.timestep().map(|named| named.0),
        dt: found.timestep().map(|named| named.1),
        method: found.method.map(|method| method.facts().id),
        linear: found.is_linear,
        verdict: found.verdict.id(),
        limit_dt: found.limit,
        findings: found.symptoms.iter().map(finding).collect(),
        frame_rates: found.at_rates.into_iter().flatten().zip(FRAME_RATES).map(at_rate).collect(),
        left_out: done.lines_left_out().flat_map(|(first, last)| first..=last).collect(),
        fix: done.cure.as_ref().map(|cure| &cure.code[..]),
    })
}
