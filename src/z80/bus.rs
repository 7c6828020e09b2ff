//! What the CPU is connected to.

/// The T-states of an opcode fetch, and of a read or a write.
pub(crate) const FETCH: u32 = 4;
pub(crate) const ACCESS: u32 = 3;

/// The machine around the CPU. Each call is one machine cycle, and the bus keeps the time.
pub trait Bus {
    /// If the compiler sees the code that follows, it drops the flags that are not read. So they are worked
    /// out one by one, and not looked up together.
    const IS_CODE_KNOWN: bool = false;

    /// Says whether the run goes on. If so, at most so many instructions begin before one is refused.
    /// A bus compares its clock with a deadline anyway, so this costs it nothing.
    fn begin_stretch(&mut self, most_instructions: u32) -> bool;
    /// Says whether to run the instruction at this address, or to stop before it.
    fn begin_instruction(&mut self, address: u16) -> bool;
    /// Two quick tests. If both pass, `begin_instruction` would say yes, and is not called.
    fn has_time(&self) -> bool {
        false
    }
    fn is_sure_not_to_stop_at(&self, _address: u16) -> bool {
        false
    }
    /// An opcode fetch: 4 T.
    fn fetch(&mut self, address: u16) -> u8;
    /// A memory read: 3 T.
    fn read(&mut self, address: u16) -> u8;
    /// The same, of the instruction's own next byte.
    #[inline(always)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.read(address)
    }
    /// A memory write: 3 T.
    fn write(&mut self, address: u16, value: u8);
    /// Two reads, the low byte first. A bus may know a quicker way, here and in the next three.
    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }
    /// Two writes, the low byte first.
    #[inline(always)]
    fn write_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address, low);
        self.write(address.wrapping_add(1), high);
    }
    /// Two reads at SP.
    #[inline(always)]
    fn read_stack(&mut self, address: u16) -> u16 {
        self.read_word(address)
    }
    /// Two writes at SP, the high byte first.
    #[inline(always)]
    fn write_stack(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.write(address.wrapping_add(1), high);
        self.write(address, low);
    }
    /// T-states spent inside the CPU, with `address` left on the bus.
    fn idle(&mut self, address: u16, t_states: u8);
    /// The same, where the address is one of the instruction's own or the refresh address.
    #[inline(always)]
    fn idle_after_code(&mut self, address: u16, t_states: u8) {
        self.idle(address, t_states);
    }
    /// A port read: 4 T.
    fn input(&mut self, port: u16) -> u8;
    /// Whether a loop that samples this port may be passed over.
    fn can_repeat_input(&self, _port: u16) -> bool {
        false
    }
    /// Whether an instruction here takes its usual time, with the refresh address in this page, and
    /// nobody waits to stop at it.
    fn is_plain_code(&self, _address: u16, _refresh_page: u8) -> bool {
        false
    }
    /// Counts up to `most` rounds of `length` T, as far as the run has time for them. Says how many.
    fn pass_time(&mut self, _length: u32, _most: u8) -> u8 {
        0
    }
    /// Counts more reads, each `gap` T after the last, while they would give the same byte and the run has
    /// time for one more. Says how many, which is `most` or fewer.
    fn repeat_input(&mut self, _port: u16, _gap: u32, _most: u8) -> u8 {
        0
    }
    /// A port write: 4 T.
    fn output(&mut self, port: u16, value: u8);
    /// The interrupt acknowledge cycle, 7 T, and the byte found on the bus.
    fn acknowledge_interrupt(&mut self) -> u8;
    /// A look at memory that is no bus cycle and takes no time.
    fn peek(&self, address: u16) -> u8;
    /// The CPU has halted or changed I: the next `begin_instruction` must end the run.
    fn end_run(&mut self);
}
