//! Puts the overlay's parts together, and gives each its keys and clicks.

use super::canvas::{BLACK, Canvas, Rect};
use super::menu::Menu;
use super::scene::Scene;
use super::{card, help, panel, paper, status, words};
use crate::app::action::Action;
use crate::app::input::event::{Input, Key};
use crate::runner::Session;
use crate::spectrum::keyboard::Keys;
use crate::spectrum::picture::{Picture, Pixels, WIDTH};

/// All that decides the drawing, besides the picture. Nothing is drawn while this stays the same.
#[derive(Default, PartialEq)]
struct Contents {
    /// With the shifts that are down on it.
    help: Option<Keys>,
    menu: Option<Menu>,
    card: Option<card::Card>,
    panel: Option<panel::Shown>,
    words: Option<words::Shown>,
    paper: Option<paper::Shown>,
    status: status::StatusLines,
}

#[derive(Default)]
pub struct Overlay {
    pub shows_help: bool,
    pub shows_panel: bool,
    pub(in crate::app) menu: Option<Menu>,
    pub(in crate::app) card: card::Card,
    pub(in crate::app) words: words::Words,
    pub(in crate::app) paper: paper::Paper,
    pub(in crate::app) status: status::Status,
    pub(in crate::app) panel: panel::Panel,
    help: help::Help,
    has_desktop: bool,
    drawn: Contents,
    card_place: Rect,
    picture: Option<(Picture, Box<Pixels>)>,
}

impl Overlay {
    /// Without a desktop, the front end shows the card, the paper, the status, the menu and the help itself.
    pub(in crate::app) fn new(has_desktop: bool) -> Self {
        Self { has_desktop, ..Self::default() }
    }

    pub(in crate::app) fn show_program(&mut self, instructions: Option<Vec<String>>) {
        self.card.set(instructions);
        self.card.is_shown = true;
        (self.panel, self.paper) = Default::default();
    }

    pub(in crate::app) fn forget_run(&mut self) {
        self.words.forget_run();
        self.status = status::Status::default();
    }

    /// Whether Backspace has a use in the overlay.
    pub(in crate::app) fn has_text_to_delete(&self) -> bool {
        self.menu.is_some() || self.words.has_text() || self.shows_panel && self.panel.has_text()
    }

    fn has_card(&self) -> bool {
        self.card.exists() && self.has_desktop
    }

    pub fn menu(&self) -> Option<&Menu> {
        self.menu.as_ref()
    }

    /// As it was last drawn.
    pub fn status(&self) -> &status::StatusLines {
        &self.drawn.status
    }

    /// Whether the debugger or the line for words is open. Either needs more dots than the picture has.
    pub fn has_small_print(&self) -> bool {
        self.shows_panel || self.words.is_open()
    }

    /// The shifts that have been touched or clicked, and stay down for the next key.
    pub fn sticky_shifts(&self) -> Keys {
        self.help.sticky_shifts
    }

    pub(in crate::app) fn with_sticky_shifts(&mut self, keys: Keys) -> Option<Keys> {
        self.help.with_sticky_shifts(keys)
    }

    /// The notices as they were last drawn, and the card, the menu and the panel, as lines of text.
    pub fn text(&self) -> String {
        let Contents { status, card, menu, panel, .. } = &self.drawn;
        let panel = panel.as_ref().map(panel::Shown::text);
        [
            Some(status.text()),
            card.as_ref().map(card::Card::text),
            menu.as_ref().map(Menu::text),
            panel,
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub(in crate::app) fn next_help(&mut self) {
        if self.shows_help {
            self.shows_help = false;
        } else if self.has_card() && self.drawn.card.is_none() {
            self.card.is_shown = true;
            self.shows_panel = false;
        } else {
            self.card.is_shown = false;
            self.shows_help = true;
        }
    }

    pub(in crate::app) fn open_menu(&mut self, menu: Menu) {
        self.menu = Some(menu);
        self.shows_help = false;
    }

    pub(in crate::app) fn tick(&mut self, session: &Session) {
        self.status.tick();
        self.words.tick(session);
        if self.shows_panel {
            self.panel.tick(session);
        }
        self.paper.tick((!session.place_keeper.is_playing()).then(|| session.paper()));
    }

    /// Over the help page, the PC's keys still go to the Spectrum.
    pub(in crate::app) fn wants_key(&self, key: Key, session: &Session) -> bool {
        self.menu.is_some()
            || self.words.is_open()
            || self.shows_help && key == Key::Escape
            || self.is_debugging(session)
    }

    pub(in crate::app) fn is_debugging(&self, session: &Session) -> bool {
        self.shows_panel && (session.debugger.standstill.is_some() || self.panel.has_keys)
    }

    pub(in crate::app) fn key(
        &mut self,
        key: Key,
        character: Option<char>,
        session: &Session,
    ) -> Option<Action> {
        let is_debugging = self.is_debugging(session);
        match &mut self.menu {
            Some(menu) => return menu.key(key, character),
            None if self.shows_help && key == Key::Escape => self.shows_help = false,
            None if is_debugging => return self.panel.key(key, character),
            None => self.words.key(key, character, session),
        }
        None
    }

    pub(in crate::app) fn point(&mut self, input: Input) -> Option<Action> {
        match (input, &mut self.menu) {
            (_, Some(menu)) => return menu.point(input),
            (Input::Click(place), _) if self.shows_help => return self.help.click(place),
            (Input::Click(_), _) if self.drawn.paper.is_some() && self.drawn.panel.is_none() => {
                self.paper.toggle()
            }
            (Input::Click(place), _) if self.card_place.contains(place) => {
                self.card.is_shown = false
            }
            (Input::Click(place), _)
                if self.drawn.panel.is_some() && self.panel.contains(place) =>
            {
                return self.panel.click(place);
            }
            (Input::Move(place), _) => self.panel.pointer = place,
            (Input::Click(_), _) if self.drawn.paper.is_some() => self.paper.toggle(),
            (Input::Scroll(notches), _) if self.shows_panel => self.panel.scroll(notches),
            (Input::Scroll(notches), _) => self.card.scroll(notches),
            _ => {}
        }
        None
    }

    /// Says whether it looks different from the last.
    fn take_picture(&mut self, picture: &Picture) -> bool {
        if self.picture.as_ref().is_some_and(|(last, _)| last == picture) {
            return false;
        }
        let pixels = picture.pixels();
        let is_new = self.picture.as_ref().is_none_or(|(_, last)| *last != pixels);
        self.picture = Some((picture.clone(), pixels));
        is_new
    }

    fn contents(&mut self, scene: &Scene) -> Contents {
        let has_side = !self.shows_help;
        Contents {
            help: self.shows_help.then_some(self.help.sticky_shifts),
            menu: self.menu.clone(),
            card: (has_side && !self.shows_panel && self.card.is_shown && self.has_card())
                .then(|| self.card.clone()),
            panel: (has_side && self.shows_panel).then(|| self.panel.shown(scene.session)),
            words: self.words.shown(),
            paper: self
                .paper
                .shown()
                .filter(|_| has_side && self.has_desktop && self.menu.is_none()),
            status: self.status.shown(scene),
        }
    }

    pub(in crate::app) fn draw(
        &mut self,
        canvas: &mut Canvas,
        scene: &Scene,
        is_stale: bool,
    ) -> bool {
        let contents = self.contents(scene);
        let has_new_picture = self.take_picture(&scene.picture);
        if !has_new_picture && !is_stale && contents == self.drawn {
            return false;
        }
        let mut stage = canvas.bounds();
        canvas.fill(stage, BLACK);
        let (mut side, mut card_height) = (None, 0);
        if self.shows_help {
            stage = self.help.draw(canvas);
        } else if let Some(panel) = &contents.panel {
            stage = self.panel.draw(panel, canvas);
        } else {
            card_height = contents.card.as_ref().map_or(0, |card| card.band_height(canvas, stage));
            // The picture comes first.
            let width = (card::COLUMNS + 2) * canvas.small_font().width();
            let is_wanted = contents.paper.is_some() || contents.card.is_some() && card_height == 0;
            side = (is_wanted && stage.width >= WIDTH + width).then(|| stage.cut_right(width));
        }
        let words_height = contents.words.as_ref().map_or(0, |words| words.height(canvas, stage));
        let covered = if words_height > 0 { words_height } else { card_height };
        let above_report = self
            .picture
            .as_ref()
            .map_or(stage, |(_, pixels)| canvas.picture(stage, pixels, covered));
        self.card_place = Rect::default();
        match (&contents.card, side) {
            (Some(card), Some(side)) if card_height == 0 => {
                self.card_place = card.draw_at_side(canvas, side)
            }
            (Some(card), _) if card_height > 0 && words_height == 0 => {
                self.card_place = { stage }.cut_bottom(card_height);
                card.draw_band(canvas, self.card_place);
            }
            _ => {}
        }
        if let Some(words) = &contents.words {
            words.draw(canvas, stage);
        }
        if contents.paper.is_some() {
            self.paper.draw(canvas, side.unwrap_or(above_report));
        }
        if self.menu.is_some() && self.has_desktop {
            canvas.dim();
        }
        if !self.shows_help && self.has_desktop {
            contents.status.draw(canvas, above_report);
        }
        if let Some(menu) = self.menu.as_mut().filter(|_| self.has_desktop) {
            menu.draw(canvas);
        }
        self.drawn = Contents { menu: self.menu.clone(), ..contents };
        true
    }
}
