//! The commands and flags. An experiment's flags come from its parameter table.

use super::reference::accepted;
use crate::experiments::{ALL, Definition, Work};
use crate::params::{Kind, Param};
use clap::{Arg, ArgAction, ArgGroup, Command, value_parser};
use std::path::PathBuf;

fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}

fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_name("FILE").help(help).value_parser(value_parser!(PathBuf))
}

fn code() -> Arg {
    file("code", "Your own step, which runs as the method `mine`").long("code")
}

fn parameter(param: &Param) -> Arg {
    let default = if param.default.is_empty() { "none" } else { param.default };
    let help = format!("{}: {} [default: {default}]", param.label, accepted(param));
    let arg = Arg::new(param.name).long(param.name).value_name("VALUE").help(help).help_heading("Parameters");
    match param.kind {
        Kind::Text => code(),
        Kind::Switch => arg.num_args(0..=1).default_missing_value("on"),
        _ => arg.allow_hyphen_values(true),
    }
}

fn experiment(definition: &Definition) -> Command {
    Command::new(definition.name)
        .about(definition.title)
        .args_override_self(true)
        .args(definition.params.iter().map(parameter))
        .arg(flag("json", "Print the summary as JSON"))
        .arg(flag("csv", "Print every row as CSV"))
        .arg(file("svg", "Write the plot to FILE; - is standard output").long("svg"))
        .group(ArgGroup::new("format").args(["json", "csv", "svg"]))
        .arg(quick())
}

fn quick() -> Arg {
    flag("quick", "Use a shorter ladder of timesteps and a 64-point map")
}

pub fn command() -> Command {
    Command::new("steplab")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Why simulations blow up, and how to choose a timestep")
        .after_help("Exit status: 0 for success, 1 for a failed claim or wrong code, 2 for bad input.")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(ALL.into_iter().filter(|definition| definition.work == Work::Nothing).map(experiment))
        .subcommand(Command::new("verify").about("Check every claim that the lesson makes").arg(quick()))
        .subcommand(
            Command::new("run")
                .about("Run a script and print one line per method")
                .arg(file("script", "The script; - reads standard input").value_name("SCRIPT").required(true))
                .arg(code()),
        )
        .subcommand(
            Command::new("check")
                .about("Is this code that method?")
                .arg(
                    Arg::new("method")
                        .value_name("METHOD")
                        .help("The method that the code should be")
                        .required(true),
                )
                .arg(file("file", "The code; - reads standard input").required(true))
                .arg(flag("json", "Print the diagnosis as JSON")),
        )
        .subcommand(Command::new("parameters").about("Print every experiment's parameters, as Markdown"))
}
