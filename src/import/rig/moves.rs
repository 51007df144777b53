//! A rig's moves: the roles of its animations, and a script for each that has hitboxes.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use super::Builder;
use crate::base::catalog::moves;
use crate::base::diagnostic::{Result, say, unknown};
use crate::base::limits;
use crate::base::order::Order;
use crate::base::units::BoneNumber;
use crate::format::rig_file::{Hitbox, Name};
use crate::format::settings::vector;
use crate::model::clip::BakedClips;
use crate::model::script::{Attack, BoxKind, BoxSpec, Effect, NamedScript, Op, Script, ScriptText};

/// The motions that loop. They are a rig's whole motion table.
pub(super) const LOOPING: [&str; 6] = ["Wait1", "WalkMiddle", "Run", "SquatWait", "Fall", "CliffWait"];

/// The roles that are guessed from an animation's name, each with the game's motion for it.
const GUESSED: [(&str, &str); 3] = [("idle", "Wait1"), ("walk", "WalkMiddle"), ("run", "Run")];

/// One command of a script, with its game frame.
struct Cue {
    frame: usize,
    op: Op,
}

fn script(mut cues: Vec<Cue>) -> Script {
    cues.retain(|cue| cue.frame <= limits::SCRIPT_FRAMES.most);
    // On one frame, a box goes before another of its id comes.
    cues.order_by_key(|cue| (cue.frame, matches!(cue.op, Op::MakeBox(_))));
    let ops = cues.into_iter().flat_map(|cue| [Op::WaitUntil(cue.frame as f32), cue.op]);
    Script { ops: ops.collect(), ..Script::default() }
}

impl Builder<'_> {
    fn animation(&self, name: &Spanned<Name>) -> Result<usize> {
        self.model.find_clip(&name.get_ref().to_string()).map_err(|error| self.text.at(name.span(), error))
    }

    /// The game's name for the motion that a key of `[clips]` means.
    fn motion(&self, role: &Spanned<String>) -> Result<String> {
        let name = role.get_ref();
        let by_players_name = moves::motions_called(name).first().map(|motion| (*motion).to_owned());
        by_players_name
            .or_else(|| moves::known_name(moves::hash(name)))
            .ok_or_else(|| self.text.at(role.span(), unknown("role", name, moves::player_names())))
    }

    /// Gives clips the game's names for their roles. Gives back every name of each animation.
    pub(super) fn give_roles(&mut self, clips: &mut BakedClips) -> Result<Vec<Vec<String>>> {
        let mut names: Vec<_> = clips.named.iter().map(|(name, _)| vec![name.clone()]).collect();
        let mut roles = BTreeMap::new();
        for (role, animation) in &self.file.clips {
            roles.insert(self.motion(role)?, self.animation(animation)?);
        }
        for (role, motion) in GUESSED {
            let mut guess = names.iter().position(|own| own[0].to_lowercase().contains(role) || own[0] == motion);
            if role == "idle" {
                // The last clip is the rest pose.
                guess.get_or_insert(names.len() - 1);
            }
            if let Some(clip) = guess.filter(|_| !roles.contains_key(motion)) {
                self.defaults.push(format!("clips.{role} = \"{}\"", names[clip][0]));
                roles.insert(motion.to_owned(), clip);
            }
        }
        for (motion, clip) in roles {
            if !names[clip][0].eq_ignore_ascii_case(&motion) {
                clips.named.push((motion.clone(), Arc::clone(&clips.named[clip].1)));
                names[clip].push(motion);
            }
        }
        Ok(names)
    }

    fn hitbox(&self, hitbox: &Hitbox, origin: BoneNumber) -> Result<BoxSpec> {
        let usual = Attack::default();
        let attack = Attack {
            angle: hitbox.angle.map_or(usual.angle, i32::from),
            growth: hitbox.growth.map_or(usual.growth, i32::from),
            base_knockback: hitbox.base_knockback.into(),
            ..usual
        };
        Ok(BoxSpec {
            id: hitbox.id.into(),
            bone: self.optional_node(hitbox.bone.as_ref())?.map_or(origin, |node| BoneNumber(node.0 as i32)),
            radius: self.positive(&hitbox.radius)?,
            offset: vector(hitbox.offset),
            second_end: hitbox.to.map(vector),
            damage: Some(hitbox.damage.0),
            script_damage: Some(hitbox.damage.0),
            effect: Effect::Attack(attack),
            ..BoxSpec::plain()
        })
    }

    /// Each animation's hitboxes as a script, under each of its names.
    pub(super) fn scripts(&self, clip_names: &[Vec<String>], origin: BoneNumber) -> Result<ScriptText> {
        let mut cues = BTreeMap::<usize, Vec<Cue>>::new();
        for hitbox in &self.file.hitbox {
            let [first, last] = hitbox.frames.0;
            if last > limits::SCRIPT_FRAMES.most {
                let most = limits::SCRIPT_FRAMES.grouped();
                let text = say!(
                    "A hitbox lasts to frame {last}, but a move's boxes come and go only in its first {most} frames.",
                    "{last}F まで続く攻撃判定がありますが、判定の発生と消滅は最初の {most}F までしか扱いません。"
                );
                self.warn("late-hitbox", text);
            }
            let spec = self.hitbox(hitbox, origin)?;
            let remove = Op::RemoveBox { kind: BoxKind::Hit, id: Some(spec.id) };
            let of_clip = cues.entry(self.animation(&hitbox.clip)?).or_default();
            of_clip.push(Cue { frame: first, op: Op::MakeBox(Arc::new(spec)) });
            of_clip.push(Cue { frame: last.saturating_add(1), op: remove });
        }

        let mut text = ScriptText { motions: Some(LOOPING.map(moves::hash).into()), ..ScriptText::default() };
        for (clip, cues) in cues {
            let script = Arc::new(script(cues));
            for name in &clip_names[clip] {
                let hash = moves::hash(name);
                text.scripts.push(NamedScript {
                    name: Some(name.clone()),
                    hash,
                    script: Arc::clone(&script),
                    written: None,
                });
            }
        }
        Ok(text)
    }
}
