; Moves rows 1 to 20 down by one, with their colours.

CL_ADDR equ $0E9B       ; gives in HL the row that is B from the bottom
COLOURS equ $5800

        org 40000
        ld b,3
row:    push bc
        call CL_ADDR
        push hl
        inc b
        call CL_ADDR
        pop de
        ld a,8
line:   push hl
        push de
        ld bc,32
        ldir
        pop de
        pop hl
        inc h
        inc d
        dec a
        jr nz,line
        pop bc
        inc b
        ld a,b
        cp 23
        jr nz,row
        ld hl,COLOURS+21*32-1
        ld de,COLOURS+22*32-1
        ld bc,20*32
        lddr
        ret
