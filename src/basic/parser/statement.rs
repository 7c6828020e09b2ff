//! The statements.

use super::facts::{Effect, Flow, Role, Variable};
use super::parsed::Kind;
use super::scanner::{Parser, Step};
use crate::basic::charset::ENTER;
use crate::basic::keyword::Keyword;
use crate::basic::source::Cause;

/// The ROM counts a line's statements in seven bits.
const STATEMENT_LIMIT: usize = 127;

impl Parser<'_> {
    pub(super) fn statements(&mut self) {
        while self.peek().is_some() {
            self.statement.range = self.at..self.at;
            if self.parsed.statements.len() == STATEMENT_LIMIT {
                let problem = self.problem(
                    self.at..self.at + 1,
                    format!("a line holds at most {STATEMENT_LIMIT} statements"),
                );
                self.parsed.problems.push(problem.hint("move the rest to a new line"));
            }
            if !self.is_at_statement_end() {
                self.statement_or_recovery();
            }
            self.statement.range.end = self.at;
            let statement = std::mem::take(&mut self.statement);
            let follows_then = self.parsed.marks.last().is_some_and(|mark| {
                mark.kind == Kind::Keyword(Keyword::Then) && mark.range.end > statement.range.start
            });
            self.parsed.statements.push(statement);
            if !follows_then && !self.eat(b':') {
                self.eat(ENTER);
            }
        }
    }

    /// As whole words only, since they are common in names and in prose.
    fn spelt_of_128k(&self) -> Option<(Keyword, usize)> {
        let spelt = |keyword: Keyword| Some((keyword, self.spelling_end(keyword.text(), self.at)?));
        let is_word = |&(_, end): &(Keyword, usize)| {
            !self.is_assignment() && (!self.runs_on(end) || self.byte(end + 1) == Some(b'$'))
        };
        let stored =
            self.byte(self.at).and_then(Keyword::of_128k).map(|keyword| (keyword, self.at + 1));
        stored.or(Keyword::OF_128K.into_iter().find_map(spelt).filter(is_word))
    }

    pub(super) fn one_statement(&mut self) -> Step {
        let spelt = self.spelt(Keyword::starts_statement).or_else(|| self.spelt_of_128k());
        let is_keyword = |&(keyword, end): &(Keyword, usize)| {
            !self.starts_name(keyword, end) && !self.has_stray_letter(keyword, end)
        };
        let Some((keyword, end)) = spelt.filter(is_keyword) else {
            return Err(self.not_a_statement().into());
        };
        self.uses_capitals = self.is_in_capitals(self.at..end);
        self.is_tight |= self.runs_on(end);
        self.mark(end, Kind::Keyword(keyword));
        self.statement.keyword = Some(keyword);
        self.operands_of(keyword)?;
        if keyword == Keyword::If || self.is_at_statement_end() {
            return Ok(());
        }
        let hint = match self.peek() {
            Some(b')') => "this bracket was never opened",
            Some(b',') => "the statement takes no more values",
            _ => "a colon goes between statements",
        };
        Err(self
            .expected(&format!("the end of the {} statement", keyword.text()))
            .hint(hint)
            .into())
    }

    fn operands_of(&mut self, keyword: Keyword) -> Step {
        use Keyword::*;
        let is_for_ram_disk =
            matches!(keyword, Save | Load | Verify | Merge | Cat | Erase) && self.eat(b'!');
        self.parsed.is_128_basic |= is_for_ram_disk || Keyword::OF_128K.contains(&keyword);
        match keyword {
            Play => {
                self.text_for(Role::Of(Play, 0))?;
                while self.eat(b',') {
                    self.text_for(Role::Of(Play, 0))?;
                }
            }
            OnErr => match self.take_keyword(|each| matches!(each, GoTo | Continue | Reset)) {
                Some(GoTo) => self.statement.flow = Flow::Trap(self.line_number(GoTo)?),
                Some(Continue) => self.statement.flow = Flow::Resume,
                Some(_) => {}
                None => return Err(self.expected("GO TO, CONTINUE or RESET").into()),
            },
            Sound => {
                self.numerics(2, Sound)?;
                while self.eat(b';') {
                    self.numerics(2, Sound)?;
                }
                if self.peek() == Some(b',') {
                    return Err(self.expected("`;`").hint(super::recovery::SOUND_PAIRS).into());
                }
            }
            Reset if self.eat(b'#') => drop(self.number_for(Role::Stream)?),
            Reset => drop(self.eat(b'*')),
            Delete => {
                if self.peek() != Some(b',') {
                    self.numeric()?;
                }
                if self.eat(b',') && !self.is_at_statement_end() {
                    self.numeric()?;
                }
            }
            Rem => self.comment(),
            Let => self.assignment()?,
            If => {
                self.statement.flow = Flow::If;
                self.number_for(Role::Of(If, 0))?;
                self.require_keyword(Then, "IF needs THEN, even before GO TO")?;
            }
            For => self.for_loop()?,
            Next => {
                self.statement.flow = Flow::Next(self.loop_letter()?);
                self.note_name();
            }
            GoTo => self.statement.flow = Flow::Jump(self.line_number(keyword)?),
            GoSub => self.statement.flow = Flow::Call(self.line_number(keyword)?),
            Return => self.statement.flow = Flow::Return,
            Run => self.statement.flow = Flow::Run(self.optional_line_number(keyword)?),
            Restore => self.statement.flow = Flow::Restore(self.optional_line_number(keyword)?),
            Print | Lprint => self.print_items()?,
            Input => self.input_items()?,
            Read | Data => self.data_items(keyword)?,
            Dim => self.dimension()?,
            DefFn => self.definition()?,
            Save | Load | Verify | Merge => self.tape_command(keyword)?,
            Plot | Draw | Circle => {
                self.colour_items()?;
                self.numerics(if keyword == Circle { 3 } else { 2 }, keyword)?;
                if keyword == Draw && self.eat(b',') {
                    self.numeric()?;
                }
            }
            Beep | Out | Poke => self.numerics(2, keyword)?,
            Ink | Paper | Flash | Bright | Inverse | Over | Border | Pause | Close => {
                self.numerics(1, keyword)?
            }
            List | Llist if self.eat(b'#') => {
                self.number_for(Role::Stream)?;
                if self.eat(b';') || self.eat(b',') {
                    self.line_number(keyword)?;
                }
            }
            List | Llist | Randomize | Clear => drop(self.optional_line_number(keyword)?),
            Erase => drop(self.textual()?),
            Format => {
                self.textual()?;
                // Only 128 BASIC takes a baud rate.
                if self.eat(b';') {
                    self.parsed.is_128_basic = true;
                    self.numeric()?;
                }
            }
            Move | Open => {
                self.expression()?;
                self.require(b',', "a comma and a string come next")?;
                self.textual()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn require_keyword(&mut self, keyword: Keyword, hint: &str) -> Step {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.expected(keyword.text()).hint(hint).into())
        }
    }

    fn line_number(&mut self, keyword: Keyword) -> Step<Option<u32>> {
        Ok(self.number_for(Role::Of(keyword, 0))?.map(|number| number.round() as u32))
    }

    fn optional_line_number(&mut self, keyword: Keyword) -> Step<Option<u32>> {
        if self.is_at_statement_end() { Ok(Some(0)) } else { self.line_number(keyword) }
    }

    /// A variable that gets a value, and whether all of it does.
    pub(super) fn target(&mut self) -> Step<(Variable, bool)> {
        if !self.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            return Err(self.expected("a variable").hint("a name starts with a letter").into());
        }
        let range = self.at..self.target_name_end();
        let variable = self.variable(range.end)?;
        let is_whole = self.peek() != Some(b'(');
        let facts = if is_whole { &mut self.statement.assigns } else { &mut self.statement.uses };
        facts.push((variable.clone(), range.clone()));
        if self.eat(b'(') {
            self.subscripts_of(variable.clone(), range.start)?;
        }
        while self.eat(b'(') {
            self.subscripts()?;
        }
        Ok((variable, is_whole))
    }

    fn assignment(&mut self) -> Step {
        let (variable, whole) = self.target()?;
        self.require(
            b'=',
            "LET takes a variable, = and a value; names have only letters and digits",
        )?;
        if let Variable::Text(letter) = variable {
            let from = self.textual()?;
            self.statement.effects.push(Effect::Assign { letter, whole, from });
        } else {
            self.numeric()?;
        }
        Ok(())
    }

    fn loop_letter(&mut self) -> Step<u8> {
        let start = self.significant(self.at);
        if self.is_at_statement_end() {
            let problem = self.expected("the name of a loop variable").hint("it is one letter");
            return Err(problem.caused_by(Cause::MissingLoopName).into());
        }
        match self.short_name("a loop variable")? {
            Variable::Number(name) => Ok(name.as_bytes()[0]),
            _ => Err(self
                .problem(start..self.at, "a loop variable is a number, not a string")
                .hint("drop the $")
                .into()),
        }
    }

    fn note_name(&mut self) {
        self.statement.name = self.parsed.marks.last().map(|mark| mark.range.clone());
    }

    fn for_loop(&mut self) -> Step {
        let start = self.significant(self.at);
        let letter = self.loop_letter()?;
        self.statement
            .assigns
            .push((Variable::Number(char::from(letter).into()), start..start + 1));
        self.statement.flow = Flow::For(letter);
        let hint = "a loop is written FOR i=1 TO 10";
        self.require(b'=', hint)?;
        self.numeric()?;
        self.require_keyword(Keyword::To, hint)?;
        self.numeric()?;
        if self.eat_keyword(Keyword::Step) {
            self.numeric()?;
        }
        Ok(())
    }

    fn data_items(&mut self, keyword: Keyword) -> Step {
        loop {
            let effect = match keyword {
                Keyword::Data => Effect::Datum(self.value_for(0, Role::Of(keyword, 0))?.sources()),
                _ => match self.target()? {
                    (Variable::Text(letter), whole) => Effect::Read { into: Some(letter), whole },
                    (_, whole) => Effect::Read { into: None, whole },
                },
            };
            self.statement.effects.push(effect);
            if !self.eat(b',') {
                return Ok(());
            }
        }
    }

    /// An array's name and opening bracket, as the array is made or loaded.
    fn new_array(&mut self) -> Step<Variable> {
        let start = self.significant(self.at);
        let variable = match self.short_name("an array")? {
            Variable::Number(name) => Variable::Array(name.as_bytes()[0]),
            text => text,
        };
        if let Variable::Text(letter) = variable {
            self.statement.effects.push(Effect::Assign {
                letter,
                whole: true,
                from: Default::default(),
            });
        }
        self.statement.assigns.push((variable.clone(), start..start + 1));
        self.require(b'(', "an array's name has brackets after it").map(|()| variable)
    }

    fn dimension(&mut self) -> Step {
        let start = self.significant(self.at);
        let variable = self.new_array()?;
        self.subscripts_of(variable, start)?;
        match self.peek() {
            Some(b',') => Err(self
                .expected("the end of the DIM statement")
                .caused_by(Cause::DimList)
                .hint("each array needs a DIM of its own")
                .into()),
            _ => Ok(()),
        }
    }

    fn definition(&mut self) -> Step {
        let hint = "a function is written DEF FN f(x,y)=x+y";
        let function = self.short_name("a function")?;
        self.note_name();
        let mut parameters = Vec::new();
        self.require(b'(', hint)?;
        while self.peek() != Some(b')') && (parameters.is_empty() || self.eat(b',')) {
            let start = self.significant(self.at);
            parameters.push(self.short_name("a parameter")?);
            self.statement
                .assigns
                .extend(parameters.last().map(|parameter| (parameter.clone(), start..start + 1)));
            self.mark(self.at, Kind::Parameter);
            self.hidden_number();
        }
        self.close_bracket()?;
        self.require(b'=', hint)?;
        let result = match function {
            Variable::Text(_) => self.textual(),
            _ => self.numeric().map(|_| Default::default()),
        };
        self.statement.flow =
            Flow::Define { function, parameters, result: result.clone().unwrap_or_default() };
        result.map(drop)
    }

    fn tape_command(&mut self, command: Keyword) -> Step {
        use Keyword::*;
        self.textual()?;
        if command == Merge {
            self.statement.flow = Flow::Merge;
            return Ok(());
        }
        match self.take_keyword(|keyword| {
            matches!(keyword, Data | Code | Screen) || keyword == Line && command == Save
        }) {
            Some(Data) => self.new_array().and_then(|_| self.close_bracket())?,
            Some(Line) => drop(self.line_number(Line)?),
            Some(Code) if command == Save => self.numerics(2, Code)?,
            Some(Code) if !self.is_at_statement_end() => {
                self.numeric()?;
                if self.eat(b',') {
                    self.numeric()?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
