package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// orderPack has one rule, with the keys that are put in.
const orderPack = `format: 1
pack: timed
signals:
  fire: {tag: Fire, fields: {id: shot}}
  hit: {tag: Hit, fields: {id: shot}}
  hp: {tag: HP, fields: {hp: hp}}
rules:
  - {id: rule, %s}
`

const (
	clients = 100
	worldUp = "LogWorld: Bringing World /Game/Maps/House.House up for play (max tick rate 60) at 2026.08.10-05.00.00"
)

// order looks for quadratic rules among those that hold a line against other lines.
func (b *bench) order() {
	rule := func(keys string) []string {
		return []string{"--rules", b.write("order.yaml", fmt.Sprintf(orderPack, keys)), "--timeout", "10m"}
	}
	grow := func(name string, logs func(lines int) string, flags []string) {
		results := b.measure(1,
			b.check(append(flags, logs(b.lines/10))...).called(name+", a tenth of the lines"),
			b.check(append(flags, logs(b.lines))...).called(name))
		b.target(name+" ÷ its tenth, CPU", results[1].cpu/results[0].cpu, 15)
	}
	shots := func(lines int) string { return b.generate("shots", lines, shooting) }
	together := func(lines int) string { return b.generate("clients", lines, replicating) }
	grow("followed_by, each", shots, rule("of: fire, followed_by: {of: hit, within: 1s, each: true}"))
	grow("followed_by, pair_by", shots, rule("of: fire, followed_by: {of: hit, within: 1s, pair_by: id}"))
	grow("preceded_by, pair_by, each", shots, rule("of: hit, preceded_by: {of: fire, within: 1s, pair_by: id, each: true}"))
	grow("one-liners", shots, []string{"--must", "shot=7", "--never", "nan", "--expect", "*: p95(shot) > count(*) / 4"})
	for _, play := range []struct {
		name string
		logs func(lines int) string
	}{{"100 clients", together}, {"100 clients' own logs", b.apart}} {
		grow("reaches, "+play.name, play.logs, rule("of: hp, reaches: {value: hp, within: 1s, pair_by: run}"))
		grow("agree, "+play.name, play.logs, rule("of: hp, agree: {value: hp, pair_by: run}"))
		grow("preceded_by, "+play.name, play.logs,
			rule(`of: hp, side: client, by: run, preceded_by: {where: "side = 'server'", within: 1s, pair_by: hp}`))
	}
}

// shooting is one actor who fires in every frame. One shot in a hundred never lands.
func shooting(w *writer, round int) {
	if w.now += frame; round == 0 {
		w.line(worldUp)
	}
	if w.line("LogGame: [Fire] BP_Hero_C_0 shot=%d", round); w.random.IntN(100) > 0 {
		w.line("LogGame: [Hit] BP_Hero_C_0 shot=%d", round-5)
	}
}

// replicating is a server whose value changes ten times a second, and its clients in the same log.
func replicating(w *writer, round int) {
	w.now += 6 * frame
	w.line("LogGame: [HP][Server] BP_Boss_C_0 hp=%d", round%97)
	for client := range clients {
		w.line("LogGame: [HP][Client %d] BP_Boss_C_0 hp=%d", client+1, round%97)
	}
}

// apart writes that play as a folder of logs, which their cookies join.
func (b *bench) apart(lines int) string {
	folder := fmt.Sprint("apart-", lines)
	write := func(name, side string, more int, begin func(*writer)) {
		b.generate(filepath.Join(folder, name), lines/(clients+1)+more, func(w *writer, round int) {
			if round == 0 {
				begin(w)
			}
			w.now += 6 * frame
			w.line("LogGame: [HP][%s] BP_Boss_C_0 hp=%d", side, round%97)
		})
	}
	write("server", "Server", 2*clients, func(w *writer) {
		w.line(worldUp)
		for _, step := range []string{"SendConnectChallenge. Timestamp: 1.0, Cookie", "SendChallengeAck. InCookie"} {
			for client := range clients {
				w.line("LogHandshake: %s: 1%059d", step, client)
			}
			w.now += 4 * frame
		}
	})
	for client := range clients {
		write(fmt.Sprint("client", client), "Client", 2, func(w *writer) {
			w.now = time.Duration(client)*time.Minute + 2*frame // each clock is its own
			w.line("LogHandshake: SendChallengeResponse. Timestamp: 1.0, Cookie: 1%059d", client)
			w.line("LogNet: Welcomed by server (Level: /Game/Maps/House, Game: /Script/Game.Mode)")
			w.line(worldUp)
			w.now += 8 * frame
		})
	}
	return filepath.Join(b.dir, folder)
}
