package mask

import (
	"strings"
	"testing"
)

const cookie = "032023231252227185190072135092197168196143121122190159189203"

// maskCases are made up. A text without a wanted form must stay as it is.
var maskCases = []struct{ text, want string }{
	{`load 'C:\Users\Given Surname\Documents\a.sav'`, `load 'MaskedFolder\a.sav'`},
	{`in C:\Users\Given Surname now`, `in MaskedFolder now`},
	{`in /home/given now`, `in MaskedFolder now`},
	{`[../../../Users/given/OneDrive - Some Firm Inc/UE_5.5/a.txt]`, `[MaskedFolder/a.txt]`},
	{`[File:/builds/given/Game/Door.cpp] [Line: 12]`, `[File:MaskedFolder/Door.cpp] [Line: 12]`},
	{`[File:/ci/given/Door.cpp]`, `[File:MaskedFolder/Door.cpp]`},
	{`[Save] D:\홍 길동\a.sav speed 5 cm/s`, `[Save] MaskedFolder\a.sav speed 5 cm/s`},
	{`\\nas\given\a.sav`, `MaskedFolder\a.sav`},
	{`GET https://api.example.invalid/v1?token=TOK123abc&page=2`, `GET https://MaskedAddress/v1?token=MaskedSecret&page=2`},
	{`ftp://given:pw@nas/a`, `ftp://MaskedSecret@MaskedAddress/a`},
	{`Authorization: Bearer abc123.def`, `Authorization: Bearer MaskedSecret`},
	{`got eyJhbGciOiJIUzI1NiJ9.AAAA.BBBB`, `got MaskedSecret`},
	{`-AUTH_PASSWORD=1234 {"password": "two words", "api_key":"k3y"}`, `-AUTH_PASSWORD=MaskedSecret {"password": "MaskedSecret", "api_key":"MaskedSecret"}`},
	{`mail given@example.com.`, `mail MaskedEmail.`},
	{`10.9.8.7:7777,10.9.8.6 and play.example.com:7777`, `MaskedAddress:7777,MaskedAddress and MaskedAddress:7777`},
	{`[2001:db8::7:1]:7777 addr:fe80::1: gone 00:1A:2B:3C:4D:5E`, `[MaskedAddress]:7777 addr:MaskedAddress: gone MaskedAddress`},
	{`steam.76561198000000001 [0x110000100000001] STEAM_0:1:1234 [U:1:12345]`, `steam.MaskedId [MaskedId] MaskedId [MaskedId]`},
	{`no DESKTOP-AB12CD3-0123456789ABCDEF0123456789ABCDEF on DESKTOP-AB12CD3`, `no MaskedId on MaskedName`},
	{`Login request: ?Name=Given Surname userId: NULL:PC-01 platform: NULL`, `Login request: ?Name=MaskedName userId: MaskedId platform: NULL`},
	{`Join succeeded: 홍 길동`, `Join succeeded: MaskedName`},
	{`PlayerName=Given, score 3`, `PlayerName=MaskedName, score 3`},

	{text: "SendChallengeAck. InCookie: " + cookie},
	{text: "RemoteAddr: 127.0.0.1:7777, Name: IpConnection_1, UniqueId: INVALID, on [::1] and 0.0.0.0"},
	{text: "Join succeeded: …"},
	{text: "state MaskedIdle"},
	{text: "Browse: /Game/Maps/House?Name=Player"},
	{text: "Function /MyPlugin/Doors/BP_Door.BP_Door_C:Open:0045 at 12:00:01:30 in Face::Add, FToken::Get2, Door.cpp:1234"},
	{text: "[바닥클램프][서버] BP_Chair_C_1 | 올림 +1.0 cm, 제거 속도 20 cm/s, X=0.76561198000000001"},
	{text: "AttackToken=3 Ticket: Valid PlayerId: 256 bHasPassword=true address 0x00000000000002a0 of 10.0.26200.7840"},
}

func TestMask(t *testing.T) {
	for _, c := range maskCases {
		want := c.want
		if want == "" {
			want = c.text
		}
		var m Masker
		if got, ofCopy := Mask(c.text), Mask(m.Mask(c.text)); got != want || ofCopy != want {
			t.Errorf("%s\ngives       %s\nits copy    %s\nbut we want %s", c.text, got, ofCopy, want)
		}
	}
}

func TestOneValueHasOneStandIn(t *testing.T) {
	var m Masker
	for _, line := range []string{"LogNet: Join succeeded: 철수", "LogInit: User: ann", "LogNet: Browse: /Game/A?Name=Player", "LogTemp: User: door"} {
		category, message, _ := strings.Cut(line, ": ")
		m.Learn(category, message)
	}
	for _, c := range []struct{ text, want string }{
		{"from 127.0.0.1", "from 127.0.0.1"},
		{"from 128.0.0.1", "from MaskedAddress1"},
		{"10.0.0.2 to 128.0.0.1", "MaskedAddress2 to MaskedAddress1"},
		{"철수가 ann의 door, Player cannot", "MaskedName1가 MaskedName2의 door, Player cannot"},
		{"Join succeeded: 철수", "Join succeeded: MaskedName1"},
		{"an earlier copy's MaskedAddress1", "an earlier copy's MaskedAddress3"},
	} {
		if got := m.Mask(c.text); got != c.want {
			t.Errorf("%s gives %s, want %s", c.text, got, c.want)
		}
	}
	if m.Count() != 4 {
		t.Errorf("%d values were counted, want 4", m.Count())
	}
}

// FuzzMask holds the Masker's memory of clean texts to the patterns themselves.
func FuzzMask(f *testing.F) {
	f.Add("STEAM_0:0:0A")
	for _, c := range maskCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var m Masker
		m.Mask(strings.Map(zeroDigit, text))
		if masked := m.Mask(text); strings.Contains(masked, standInPrefix) != strings.Contains(Mask(text), standInPrefix) {
			t.Errorf("%q gives %q, but alone %q", text, masked, Mask(text))
		}
	})
}
