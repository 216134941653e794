% The rules of a puzzle, restated for clingo. encoding.py supplies the facts, and
% tests/solver/test_against_engine.py holds this file to the engine.
%
% Time passes in turns t. Your card is one turn, even a double one, so that the order of its halves
% is never searched. Each half of a rival's card is a turn. A slot k is a few turns.

#program base.

% A step leaves a space by a gate and enters the next by the same one. This keeps the rules for
% moving linear in the number of spans. Planks that meet only at a village share no gate.
leaves(S,I) :- end(S,I), island(I).
enters(I,S) :- end(S,I), island(I).
leaves(S,into(V)) :- end(S,V), village(V).
enters(into(V),V) :- village(V).
leaves(V,from(V)) :- village(V).
enters(from(V),S) :- end(S,V), village(V).

own(C,V) :- home(C,V).
own(C,V) :- goal(C,V).
fits(N,S) :- needs(S,M), N = M..6.
halves(stone,stone,1; stone2,stone,2; plank,plank,1; plank2,plank,2).
walks(move; move2; jump).
laid(S,0) :- lies(_,S,0).

% The what-if switches.
most_planks(M) :- rule("planks_per_stone",M).
exactly_two :- rule("move2","exactly two").
misfits_are_lost :- rule("misfit_plank","lost").
removers_keep :- rule("removed_plank","remover").

#show did/2.


#program slot(k).

{ play(Card,k) : hand(Card) } = 1 :- owed(k).
used(Card,k) :- play(Card,k).
used(Card,k) :- used(Card,k-1), not opens_round(k).
:- play(Card,k), used(Card,k-1), not opens_round(k).

{ aim(C,k) : home(C,_), not you(C) } = 1 :- play(dragon,k).
cancelled(C,k) :- aim(C,k).

:- did(Deed,k), banned(Deed).
:- did(Deed,k), banned(Deed,k).


#program turn(t,k).

acts(Card,t) :- actor(C,t), you(C), play(Card,k), not cancelled(C,k).
acts(Card,t) :- actor(C,t), scripted(Card,t), not cancelled(C,k).
yours(t) :- actor(C,t), you(C).
may(Piece,N,t) :- acts(Card,t), halves(Card,Piece,N), yours(t).

% Stones. There may be fewer than the card says only if no more can be placed.
{ put(I,t) : island(I), not stone(I,t-1) } :- may(stone,_,t).
:- may(stone,N,t), N+1 { put(I,t) }.
:- may(stone,N,t), { put(I,t) } N-1, not no_stones(t).
:- may(stone,_,t), most_stones(M), M+1 { stone(I,t) }.
put(I,t) :- acts(stone,t), writes(I,t), not stone(I,t-1), not no_stones(t-1).
stone(I,t) :- put(I,t).
stone(I,t) :- stone(I,t-1), not take(I,t).

% Planks. There may be fewer than the card says only if one is left that fits nowhere, or none is.
% Laying never makes room, so a plank that fits nowhere can always be the card's second.
{ pick(N,t) : you(C), reserve(C,N,t-1) } :- may(plank,_,t).
:- may(plank,N,t), N+1 { pick(M,t); lose(M,t) }.
:- may(plank,N,t), { pick(M,t); lose(M,t) } N-1, you(C), reserve(C,_,t), not spare(_,t).
{ lay(N,S,t) : fits(N,S), vacant(S,t-1) } = 1 :- pick(N,t).
:- needs(S,_), 2 { lay(N,S,t) }.
:- new(S,t), new(R,t), crosses(S,R), S < R.
:- island(I), yours(t), most_planks(M), M+1 { laid(S,t) : end(S,I) }.
lay(N,S,t) :- acts(plank,t), writes((N,S),t), actor(C,t), reserve(C,N,t-1), fits(N,S),
              vacant(S,t-1).
spare(N,t) :- yours(t), you(C), reserve(C,N,t), not room(N,t), not misfits_are_lost.
{ lose(N,t) } :- misfits_are_lost, may(plank,_,t), you(C), reserve(C,N,t-1), not pick(N,t).
:- yours(t), lose(N,t), room(N,t).
lose(N,t) :- misfits_are_lost, acts(plank,t), writes((N,_),t), actor(C,t), reserve(C,N,t-1),
             not room(N,t).
room(N,t) :- yours(t), vacant(S,t), needs(S,N).
room(N,t) :- misfits_are_lost, scripted(plank,t), vacant(S,t-1), needs(S,N).
room(N+1,t) :- room(N,t), N < 6.

new(S,t) :- lay(_,S,t).
laid(S,t) :- new(S,t).
laid(S,t) :- laid(S,t-1), not take(S,t).
lies((C,N),S,t) :- lay(N,S,t), actor(C,t).
lies(P,S,t) :- lies(P,S,t-1), not take(S,t).
reserve(C,N,t) :- lies((C,N),S,t-1), take(S,t), home(C,_), not removers_keep.
reserve(C,N,t) :- lies((_,N),S,t-1), take(S,t), actor(C,t), removers_keep.
reserve(C,N,t) :- reserve(C,N,t-1), not spent(C,N,t).
spent(C,N,t) :- lay(N,_,t), actor(C,t).
spent(C,N,t) :- lose(N,t), actor(C,t).

% Removing.
held(S,t) :- removers_keep, acts(remove,t), actor(C,t), reserve(C,N,t-1), lies((_,N),S,t-1).
loose(S,t) :- acts(remove,t), laid(S,t-1), not at(_,S,t-1), not held(S,t).
loose(I,t) :- acts(remove,t), stone(I,t-1), not laid(S,t-1) : end(S,I).
{ take(P,t) : loose(P,t) } = 1 :- yours(t), loose(_,t).
take(P,t) :- loose(P,t), writes(P,t).

% Moving. `open` spaces are those that the pawn could end on.
walking(C,t) :- actor(C,t), acts(Card,t), walks(Card).
start(X,t) :- walking(C,t), at(C,X,t-1).
other(X,t) :- walking(C,t), at(D,X,t-1), D != C.
blocked(X,t) :- other(X,t), actor(C,t), not own(C,X).
open(X,t) :- walking(_,t), laid(X,t-1), not start(X,t), not blocked(X,t).
open(X,t) :- walking(_,t), village(X), not start(X,t), not blocked(X,t).
near(G,t) :- start(X,t), leaves(X,G).
step(X,t) :- near(G,t), enters(G,X), open(X,t), not acts(jump,t).
far(G,t) :- acts(move2,t), step(X,t), leaves(X,G), actor(C,t), not goal(C,X).
far(H,t) :- acts(jump,t), near(G,t), enters(G,X), other(X,t), not start(X,t), leaves(X,H),
            not near(H,t).
exact(t) :- exactly_two, acts(move2,t).
option(X,t) :- step(X,t), not exact(t).
option(X,t) :- far(G,t), enters(G,X), open(X,t), not exact(t).
% Going out by a gate and straight back in is not two steps.
option(X,t) :- exact(t), step(X,t), actor(C,t), goal(C,X).
option(X,t) :- exact(t), far(G,t), enters(G,X), open(X,t), not step(X,t).
option(X,t) :- exact(t), far(G,t), enters(G,X), open(X,t), not island(G).
option(X,t) :- exact(t), shared(I,t), end(X,I), step(X,t).
shared(I,t) :- exact(t), island(I), 2 { step(S,t) : end(S,I) }.
{ go(X,t) : option(X,t) } = 1 :- yours(t), option(_,t).
go(X,t) :- option(X,t), writes(X,t).
falls(t) :- walking(_,t), not go(_,t).

at(C,X,t) :- actor(C,t), go(X,t).
at(C,X,t) :- actor(C,t), falls(t), home(C,X).
at(C,X,t) :- at(C,X,t-1), not walking(C,t).
won(t) :- you(C), goal(C,X), at(C,X,t).
:- goal(C,X), at(C,X,t), not won(t).

% What you did, for reading the program off, for ruling things out and for choosing among equals.
did(play(Card),k) :- yours(t), play(Card,k).
did(aim(C),k) :- yours(t), aim(C,k).
did(cancel,k) :- scripted(_,t), actor(C,t), aim(C,k).
did(put(I),k) :- yours(t), put(I,t).
did(lay(N,S),k) :- yours(t), lay(N,S,t).
did(lay(S),k) :- yours(t), new(S,t).
did(waste(N),k) :- may(plank,M,t), { pick(_,t) } M-1, spare(N,t).
did(lose(N),k) :- yours(t), lose(N,t).
did(waste,k) :- did(waste(_),k).
did(waste,k) :- did(lose(_),k).
did(take(P),k) :- yours(t), take(P,t).
did(take,k) :- did(take(_),k).
did(go(X),k) :- yours(t), go(X,t).
did(jump,k) :- yours(t), acts(jump,t), not falls(t).
did(fall,k) :- yours(t), falls(t).
did(splash,k) :- yours(t), falls(t), you(C), home(C,X), not start(X,t).
did(sink(C),k) :- actor(C,t), not you(C), falls(t).


#program position(t).

% What can be placed once turn t is over. A vacant span takes any plank that is long enough.
no_stones(t) :- most_stones(M), M { stone(I,t) }.
closed(I,t) :- island(I), not stone(I,t).
closed(I,t) :- island(I), most_planks(M), M { laid(S,t) : end(S,I) }.
vacant(S,t) :- needs(S,_), not laid(S,t), not closed(I,t) : end(S,I);
               not laid(R,t) : crosses(S,R).


#program copies.

% The planks of each number that may ever be yours.
usable(C) :- you(C).
usable(C) :- removers_keep, home(C,_).
usable(C) :- removers_keep, lies((C,_),_,0).
copies(N,M) :- N = 1..6, M = #count { S : lies((C,N),S,0), usable(C);
                                      C,N : reserve(C,N,0), usable(C) }.


#program invariants(t).

% All this follows from the rules. Without it clingo finds it out again for each span and turn, and
% cannot prove on a large board that planks or cards are too few.
:- home(C,_), not 1 { at(C,X,t) } 1.
:- at(_,S,t), needs(S,_), not laid(S,t).
:- laid(S,t), end(S,I), island(I), not stone(I,t).
:- laid(S,t), not lies(_,S,t).
:- lies(_,S,t), not laid(S,t).
:- needs(S,_), 2 { lies(P,S,t) }.
:- most_stones(M), M+1 { stone(I,t) }.
:- copies(N,M), M+1 { lies((C,N),S,t) : usable(C); reserve(C,N,t) : usable(C) }.
regains(N,t) :- you(C), reserve(C,N,t), not reserve(C,N,t-1).
:- regains(_,t), not acts(remove,t).
:- 2 { regains(N,t) }.
:- 2 { take(P,t) }.
:- 2 { new(S,t) }, not acts(plank2,t).
:- 3 { new(S,t) }.
:- 2 { put(I,t) }, not acts(stone2,t).
:- 3 { put(I,t) }.


#program written_turn(t,k).

% Cards that are already written, after an empty slot. A choice counts only if the card gets to it.
:- written(play(Card),k), yours(t), not play(Card,k).
:- written(aim(C),k), yours(t), not aim(C,k).
:- written(put(I),k), may(stone,_,t), not put(I,t), not no_stones(t).
:- written(pick(N),k), may(plank,_,t), not pick(N,t), not lose(N,t), not did(waste(N),k),
   you(C), reserve(C,_,t).
:- written(lay(N,S),k), may(plank,_,t), not lay(N,S,t), not lose(N,t), not did(waste(N),k),
   you(C), reserve(C,_,t).
:- written(take(P),k), yours(t), loose(_,t), not take(P,t).
:- written(go(X),k), yours(t), option(_,t), not go(X,t).
:- may(stone,M,t), M { written(put(_),k) }, put(I,t), not written(put(I),k).
:- may(plank,M,t), M { written(lay(_,_),k) }, lay(N,S,t), not written(lay(N,S),k).
:- may(plank,M,t), M { written(pick(_),k) }, lose(N,t), not written(pick(N),k).

#program horizon(k,t).

% To arrive in slot k, which ends with turn t, you must keep near enough to the goal: see bounds.py.
#external by(k).
:- by(k), not won(t).
:- by(k), steps_left(T,Left,k), you(C), at(C,X,T), steps(X,Needed), Needed > Left.

% You must follow one of the walks that may be in time, and come to each leg of it by a turn.
{ follows(W,k) : walk(W,k) } = 1 :- by(k), walk(_,k).
due(X,T,k) :- follows(W,k), leg(W,X,T,k).
:- due(S,T,k), needs(S,_), not laid(S,U) : U = 0..T.
:- due(X,T,k), you(C), not at(C,X,U) : U = 0..T;
   not step(X,U) : yours(U), U <= T; not other(X,U) : yours(U), U <= T.

% A slot that the walk cannot spare takes one of the cards that will do: see leeway.py.
:- follows(W,k), will_do(W,_,K,k), not play(Card,K) : will_do(W,Card,K,k).


#program manners.

% Of equally short programs, the most natural falls, removes, walks and builds the least.
#minimize {
    8,splash,K : did(splash,K);
    8,fall,K : did(fall,K);
    6,take,K : did(take,K);
    3,take_plank,K : did(take(S),K), needs(S,_);
    3,go,K : did(go(_),K);
    1,waste,K : did(waste,K);
    1,cancel,K : did(cancel,K);
    2,S,K : did(lay(S),K);
    1,I,K : did(put(I),K)
}.
