//! Each model at its best rate, and which of them the data can tell from the best.
//!
//! A model is run from the start of each take, and compared with the whole of it. Comparing single steps would feed
//! the recording's noise into the formula, and bias the rate.

use super::ModelFit;
use super::noise::{self, Residual, root_mean_square, squares};
use super::search::{boundary, least};
use super::take::Take;
use crate::base::order::Order;
use crate::play::sim::push::{PushModel, PushRule};

const LEAST_RATE: f64 = 1e-4;
/// At this rate any overlap at all reaches the cap.
const MOST_RATE: f64 = 100.0;
/// The grid of rates that the search starts from.
const RATE_STEPS: usize = 70;
/// The search for a rate stops adding takes after this many frames; the errors are over all of them.
const SEARCHED_FRAMES: usize = 2000;
/// Sums of squares that differ by fewer variances than this (3.5 standard deviations) are a tie.
const TIE: f64 = 12.0;
/// A rate's range is where the sum of squares is within this many variances (2 standard deviations) of its least.
const RANGE: f64 = 4.0;

/// One model at the rate that suits it best.
pub struct Trial {
    pub model: PushModel,
    /// The constant model has none.
    rate: Option<f64>,
    /// For each row of each take.
    pub residuals: Vec<Residual>,
}

pub struct Comparison {
    /// The least error first.
    pub trials: Vec<Trial>,
    /// In order of rank.
    pub models: Vec<ModelFit>,
    /// Even the best model is off by more than noise explains.
    pub is_poor: bool,
}

struct Problem<'a> {
    /// It gives the caps, and the game's rate.
    rule: &'a PushRule,
    takes: &'a [Take],
    /// The first of them, on which rates are searched.
    searched: &'a [Take],
}

/// To four significant digits, as rates run over several powers of ten.
fn short(rate: f64) -> f32 {
    format!("{rate:.3e}").parse().unwrap_or_default()
}

impl<'a> Problem<'a> {
    fn new(rule: &'a PushRule, takes: &'a [Take]) -> Self {
        let mut count = 0;
        let mut frames = 0;
        while count < takes.len() && frames < SEARCHED_FRAMES {
            frames += takes[count].frames();
            count += 1;
        }
        Self { rule, takes, searched: &takes[..count] }
    }

    fn residuals(&self, takes: &[Take], model: PushModel, rate: f64) -> Vec<Residual> {
        let rule = PushRule { model, rate: rate as f32, ..self.rule.clone() };
        takes.iter().flat_map(|take| take.residuals(&rule)).collect()
    }

    /// Rates are searched by their logarithms.
    fn cost(&self, model: PushModel, log_rate: f64) -> f64 {
        squares(&self.residuals(self.searched, model, log_rate.exp()))
    }

    fn trial(&self, model: PushModel) -> Trial {
        let cost = |log_rate| self.cost(model, log_rate);
        let rate = match model {
            PushModel::Constant => None,
            PushModel::Area | PushModel::Depth => Some(least(LEAST_RATE.ln(), MOST_RATE.ln(), RATE_STEPS, cost).exp()),
        };
        Trial { model, rate, residuals: self.residuals(self.takes, model, rate.unwrap_or_default()) }
    }

    /// `lowest` is the least sum of squares of any model. The rank is left for later.
    fn judge(&self, trial: &Trial, lowest: f64, variance: f64) -> ModelFit {
        let Trial { model, rate, ref residuals } = *trial;
        let ties = |residuals: &[Residual]| squares(residuals) <= lowest + TIE * variance;
        let worst_error = residuals.as_flattened().iter().map(|residual| residual.abs()).fold(0.0, f64::max);
        let mut fit = ModelFit {
            rank: 0,
            model,
            rate: rate.map(short),
            least_rate: None,
            most_rate: None,
            error: root_mean_square(residuals) as f32,
            worst_error: worst_error as f32,
            fits: ties(residuals),
            fits_games_rate: None,
        };
        let Some(best) = rate.map(f64::ln) else { return fit };
        fit.fits_games_rate = Some(ties(&self.residuals(self.takes, model, self.rule.rate.into())));
        if fit.fits {
            let most_cost = self.cost(model, best) + RANGE * variance;
            let does_as_well = |log_rate| self.cost(model, log_rate) <= most_cost;
            fit.least_rate = boundary(best, LEAST_RATE.ln(), does_as_well).map(f64::exp).map(short);
            fit.most_rate = boundary(best, MOST_RATE.ln(), does_as_well).map(f64::exp).map(short);
        }
        fit
    }
}

/// A tie goes to a model that needs no rate of its own: one that fits at the game's, and then the constant one, which
/// the other two can always mimic with a high enough rate.
fn preference(fit: &ModelFit) -> u8 {
    if fit.fits_games_rate == Some(true) {
        0
    } else if fit.fits && fit.rate.is_none() {
        1
    } else {
        2
    }
}

/// `resolution` is the step to which the positions were rounded.
pub fn models(takes: &[Take], rule: &PushRule, resolution: f64) -> Comparison {
    let problem = Problem::new(rule, takes);
    let mut trials =
        Vec::from([PushModel::Area, PushModel::Depth, PushModel::Constant].map(|model| problem.trial(model)));
    trials.order_by(|a, b| root_mean_square(&a.residuals).total_cmp(&root_mean_square(&b.residuals)));

    let best = &trials[0].residuals;
    let variance = noise::variance(best, takes.len(), resolution);
    let mut models: Vec<_> = trials.iter().map(|trial| problem.judge(trial, squares(best), variance)).collect();
    models.order_by_key(preference);
    for (rank, model) in (1..).zip(&mut models) {
        model.rank = rank;
    }
    Comparison { is_poor: noise::is_poor(best, resolution), trials, models }
}
