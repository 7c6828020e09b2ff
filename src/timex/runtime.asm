; What a Spectrum needs to run a Timex's BASIC. `pasmo runtime.asm runtime.bin` assembles it.
;
; A converted program carries this in a REM in line 0. Before anything depends on an address, `move`
; lifts the channels and the program until the user's first line is at 26710, as on a Timex. That frees
; 23734 to 23739 for ON ERR, and leaves this code behind at the same address, where LOAD cannot touch it.
;
; The ROM searches a REM for DATA, DEF FN and NEXT, so no byte here may be ENTER.

ERR_NR          equ 23610
ERR_SP          equ 23613
NEWPPC          equ 23618
NSPPC           equ 23620
PPC             equ 23621
SUBPPC          equ 23623
VARS            equ 23627
CHANS           equ 23631
PROG            equ 23635
DATADD          equ 23639
STKBOT          equ 23651
STKEND          equ 23653
RAMTOP          equ 23730
; The Timex's. Bit 15 of ERRLN turns the trap on, and bit 14 ignores BREAK while a handler runs.
ERRLN           equ 23734
ERRC            equ 23736
ERRS            equ 23738
ERRT            equ 23739
; Our own.
REFUSED_USE     equ 23740
REFUSED_AT      equ 23741
OLD_HANDLER     equ 23743

MAKE_ROOM       equ $1655
STMT_RET        equ $1B76
AFTER_BREAK     equ $1B7D
NEXT_2NUM       equ $1C79
EXPT_1NUM       equ $1C82
REPORT_C        equ $1C8A
FIND_INT2       equ $1E99
STK_TO_BC       equ $2307
STK_STORE       equ $2AB6
STK_FETCH       equ $2BF1
STACK_A         equ $2D28
FP_TO_BC        equ $2DA2
FP_TO_A         equ $2DD5
REPORT_A        equ $34E7

FONT            equ 15616
SYSTEM          equ 23552
LINE_0          equ 23755
TIMEX_PROG      equ 26710
STACK_ROOM      equ 64
NO_MEMORY       equ 4
TIMEX_DEPTH     equ 78
BREAK_REPORT    equ 21
KEMPSTON        equ 31
CHIP_SELECT     equ $FFFD
CHIP_DATA_HIGH  equ $BF
; Keywords.
IN_CODE         equ 191
PEEK_CODE       equ 190
USR_CODE        equ 192
STOP_CODE       equ 226
REM_CODE        equ 234
POKE_CODE       equ 244

        org 23800

; In the order of `Routine`.
        jp start
        jp on_err_go_to
        jp on_err_continue
        jp on_err_reset
        jp sound
        jp next_statement
        jp stick
        jp free
        jp check_peek
        jp check_poke
        jp check_usr
        jp check_port
        jp keyboard
        jp pause
        jp str
        jp screen
        jp restore
        jp bar

; The converter fills these in. They are read from the line 0 of the program that is in memory.
; They are dressed as a hidden number, which the ROM's search passes over.
                db 14
free_offset:    dw 0
player:         db 1,0,0

; Statements are PRINT USR, and read their own operands.

start:  call prepare
next_statement:
        ld sp,(ERR_SP)
        jp STMT_RET

on_err_go_to:
        call prepare
        rst $20
        call EXPT_1NUM
        call FP_TO_BC
        set 7,b
        res 6,b
        ld (ERRLN),bc
        jr next_statement

on_err_continue:
        call prepare
        ld hl,ERRLN+1
        bit 7,(hl)
        jr z,next_statement
        res 6,(hl)
        ld hl,(ERRC)
        ld a,(ERRS)
jump:   ld (NEWPPC),hl
        ld (NSPPC),a
        jr go_on

on_err_reset:
        call prepare
        ld hl,ERRLN+1
        res 7,(hl)
        res 6,(hl)
go_on:  ld sp,(ERR_SP)
        jp AFTER_BREAK

sound:  call prepare
pair:   call NEXT_2NUM
        call FP_TO_A
        push af
        call FP_TO_A
        cp 17
        jp nc,REPORT_C
        pop de
        call write_chip
        rst $18
        cp ';'
        jr z,pair
        jr next_statement

; D goes to register A.
write_chip:
        ld bc,CHIP_SELECT
        out (c),a
        ld b,CHIP_DATA_HIGH
        out (c),d
        ret

; Every report comes here, and so does the end of the program.
handler:
        ld a,(ERR_NR)
        inc a
        jr z,report
        ld hl,ERRLN+1
        bit 7,(hl)
        jr z,report
        ld de,handler
        push de
        ld (iy+0),$FF
        cp BREAK_REPORT
        jr nz,trap
        bit 6,(hl)
        jr nz,go_on
trap:   halt
; An error in VAL may leave the ROM checking syntax. A Timex then spoils the program and hangs.
        set 7,(iy+1)
        set 6,(hl)
        ld (ERRT),a
        cp NO_MEMORY
        call z,drop_calls
        ld hl,(PPC)
        ld (ERRC),hl
        ld a,(SUBPPC)
        ld (ERRS),a
        ld hl,(ERRLN)
        res 7,h
        res 6,h
        ld a,1
        jp jump
; A Timex turns its sound off with each report.
report: ld a,7
        ld d,$FF
        call write_chip
        ld hl,(OLD_HANDLER)
        jp (hl)

; Endless GO SUBs fill a Spectrum's memory, and would leave the handler none. A Timex has a stack of its
; own, so this keeps only as many as that holds.
drop_calls:
        ld hl,(RAMTOP)
        ld de,-(3*TIMEX_DEPTH+3)
        add hl,de
        ld de,(ERR_SP)
        and a
        sbc hl,de
        ret c
        add hl,de
        ld (ERR_SP),hl
        ld (hl),handler & $FF
        inc hl
        ld (hl),handler >> 8
        ret

; Puts the handler in place, if this run has not yet done so.
prepare:
        call move
        ld hl,(ERR_SP)
        ld e,(hl)
        ld (hl),handler & $FF
        inc hl
        ld d,(hl)
        ld (hl),handler >> 8
        ld hl,handler
        xor a
        sbc hl,de
        ret z
        ld (OLD_HANDLER),de
        ld (ERRLN+1),a
        ld (REFUSED_USE),a
        ret

move:   ld a,(PROG+1)
        cp LINE_0 >> 8
        ret nz
        ld hl,ERRLN-1
        ld bc,TIMEX_PROG-line_0_end
        call MAKE_ROOM
        ld hl,ERRLN
        ld b,OLD_HANDLER-ERRLN
clear:  ld (hl),0
        inc hl
        djnz clear
        ret

; Functions are ((operand)+USR n), and find their operands on the calculator's stack. Each leaves 0 in
; the place of an operand, so the sum is what it returns.

stick:  call STK_TO_BC
        dec b
        ld a,c
        dec a
        ld c,a
        or b
        cp 2
        jp nc,REPORT_A
        ld hl,(PROG)
        ld de,player-LINE_0
        add hl,de
        ld a,(hl)
        dec a
        cp b
        ld a,0
        call z,joystick
        ld b,a
        bit 0,c
        jr z,directions
        rrca
        rrca
        rrca
        rrca
        and 1
        jr stick_read
; The Kempston's four bits are the Timex's, backwards.
directions:
        xor a
        rept 4
        rr b
        rla
        endm
        cp 15
        jr nz,stick_read
        xor a
stick_read:
        ld c,a
        ld b,0
        call leave_zero
leave_zero:
        push bc
        xor a
        call STACK_A
        pop bc
        ret

; With no interface the port floats, and gives 255 at some time in every line of the picture.
joystick:
        ld de,16 << 8
sample: xor a
        in a,(KEMPSTON)
        or e
        ld e,a
        dec d
        jr nz,sample
        inc e
        ret nz
        xor a
        ret

; What a Timex would have free, with the program as it was written.
free:   ld hl,(PROG)
        push hl
        ld de,free_offset-LINE_0
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        add hl,de
        ld de,(RAMTOP)
        add hl,de
        ld de,(STKEND)
        and a
        sbc hl,de
        ld b,h
        ld c,l
        ret

; A Timex forgets the last key before it pauses.
pause:  res 5,(iy+1)
zero:   ld bc,0
        ret

; A Timex's CLEAR does a RESTORE.
restore:
        ld hl,(PROG)
        dec hl
        ld (DATADD),hl
        jr zero

; The bits above the five keys.
keyboard:
        call operand
        ld a,c
        and %00011111
        or %01000000
        ld c,a
        ret

; The Spectrum's STR$ and SCREEN$ may leave an extra value on the stack, and the Timex's do not.
; This is ("" AND (number)+USR n).
str:    ld hl,(STKEND)
        ld de,(STKBOT)
        and a
        sbc hl,de
        ld de,-10
        add hl,de
        push hl
        rst $28
        db $2E,$38      ; str$, end-calc
        call STK_FETCH
        pop hl
        push de
        ld de,(STKBOT)
        add hl,de
        pop de
        ld (STKEND),hl
        call STK_STORE
        ld bc,1
        jr leave_zero

; This is (SCREEN$ (row,column) AND USR n).
screen: call STK_FETCH
        ld bc,1
        ret

operand:
        call FIND_INT2
        jp leave_zero

; The checks give their operand back, if it means the same here as on a Timex.

; This stands for a whole statement that cannot be converted.
bar:    ld a,STOP_CODE
        jr refuse

check_port:
        call operand
        ld a,c
        cp $FE
        ret z
        ld a,IN_CODE
        jr refuse

check_usr:
        call operand
        ld a,b
        or c
        ret z
        ld a,b
        cp $40
        ld a,USR_CODE
        jr c,refuse
        jr check_ram

check_poke:
        call operand
        push bc
        call prepare
        pop bc
        ld a,POKE_CODE
        jr check_ram

check_peek:
        call operand
        ld hl,-PROG
        ld de,2
        call is_within
        ld de,timex_prog
        jr nc,not_prog
        add hl,de
        ld b,h
        ld c,l
        ret
not_prog:
        ld a,b
        cp FONT >> 8
        ld a,PEEK_CODE
        jr c,refuse
check_ram:
        ld hl,-SYSTEM
        add hl,bc
        ret nc
        ld hl,(RAMTOP)
        and a
        sbc hl,bc
        ret c
        push af
        push bc
        call move
        pop bc
        call is_foreign
        pop de
        ret nc
        ld a,d
; ON ERR must not catch this.
refuse: push af
        push bc
        call prepare
        pop hl
        pop af
        ld (REFUSED_USE),a
        ld (REFUSED_AT),hl
        xor a
        ld (ERRLN+1),a
        rst 8
        db $12          ; J Invalid I/O device

; Sets the carry if address BC, which is under RAMTOP, holds something else on a Timex.
is_foreign:
        ld hl,-STACK_ROOM
        add hl,sp
        and a
        sbc hl,bc
        ret c
        ld hl,-ERR_SP
        ld de,4
        call is_within
        ret c
        ld hl,-CHANS
        ld e,6
        call is_within
        ret c
        ld hl,-(ERRT+1)
        add hl,bc
        ret nc
        ld a,(TIMEX_PROG+4)
        cp REM_CODE
        jr nz,in_program
        ld hl,(TIMEX_PROG+2)
        ld de,4
        add hl,de
        ex de,hl
        ld hl,-TIMEX_PROG
        call is_within
        ccf
        ret nc
in_program:
        ld hl,(VARS)
        scf
        sbc hl,bc
        ccf
        ret

; Sets the carry if BC is one of the DE addresses from -HL. HL becomes its place among them.
is_within:
        add hl,bc
        and a
        sbc hl,de
        add hl,de
        ret

timex_prog:
        dw TIMEX_PROG
line_0_end      equ $+1
