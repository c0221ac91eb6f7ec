package author

import (
	"fmt"
	"io"
	"strings"

	"tracecheck/internal/lang"
	"tracecheck/internal/pack"
)

// Snippet writes one header for the pack: a console variable, and a macro for
// each signal that the engine does not print itself. Comments are in language l.
func Snippet(w io.Writer, p *pack.Pack, l lang.Lang) error {
	h := header{pack: p, lang: l, printers: printersOf(p)}
	if len(h.printers) == 0 {
		h.writeNothingNeeded()
	} else {
		h.writeIntroduction()
		h.writeFunctions()
		h.writeMacros()
	}
	_, err := io.WriteString(w, h.out.String())
	return err
}

type header struct {
	pack     *pack.Pack
	lang     lang.Lang
	printers []printer
	out      strings.Builder
}

func (h *header) printf(format string, args ...any) { fmt.Fprintf(&h.out, format+"\n", args...) }

func (h *header) comment(text string) {
	for _, line := range commentLines(text) {
		h.printf("// %s", line)
	}
}

func (h *header) namespace() string { return "Trace" + pascal(h.pack.Name.Text) }

func (h *header) cvar() string {
	if h.pack.Switch != "" {
		return h.pack.Switch
	}
	return "tracecheck." + h.pack.Name.Text
}

func (h *header) writeNothingNeeded() {
	h.comment(h.lang.Sprintf(
		"The pack %s reads only lines that the engine prints. The game needs no code.", h.pack.Name.Text))
	if h.pack.Switch != "" {
		h.comment(h.lang.Sprintf("Type %s 1 in the console, and play.", h.pack.Switch))
	}
}

func (h *header) writeIntroduction() {
	h.comment(h.lang.Sprintf(
		"%[1]s.h prints the lines that the tracecheck pack %[2]s reads. Save it in your module as UTF-8 with a BOM, "+
			"call the macros at its end, and type %[3]s 1 in the console. In Shipping the macros are empty.",
		h.namespace(), h.pack.Name.Text, h.cvar()))
	h.comment(h.lang.Sprintf(
		"It is written for Unreal Engine 5, and has not been compiled against the engine."))
	h.printf(`#pragma once

#include "CoreMinimal.h"
`)
}

func (h *header) writeFunctions() {
	h.printf(`#if !UE_BUILD_SHIPPING

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "HAL/IConsoleManager.h"
#include "UObject/Package.h"

namespace %s
{
inline TAutoConsoleVariable<int32> CVarEnabled(%s, 0, %s);

inline FString SideOf(const AActor* Actor)
{
	if (Actor->GetNetMode() != NM_Client)
	{
		return TEXT("Server");
	}
	const int32 Instance = Actor->GetWorld()->GetPackage()->GetPIEInstanceID();
	return FString::Printf(TEXT("Client %%d"), Instance > 0 ? Instance : 1);
}`, h.namespace(), literal(h.cvar()),
		literal(h.lang.Sprintf("Prints the lines for the tracecheck pack %s.", h.pack.Name.Text)))
	for _, p := range h.printers {
		h.printf("\n%s", p.function())
	}
	h.printf("} // namespace %s\n", h.namespace())
	h.printf("#define %s(Function, ...) \\\n\tdo { if (%[2]s::CVarEnabled.GetValueOnGameThread() != 0) { %[2]s::Function(__VA_ARGS__); } } while (false)",
		h.gate(), h.namespace())
	h.printf("#else\n#define %s(Function, ...) do {} while (false)\n#endif", h.gate())
}

// gate names the macro that tests the console variable before it evaluates any argument.
func (h *header) gate() string { return "IF_TRACE_" + strings.ToUpper(h.pack.Name.Text) }

func macroName(p *pack.Pack, pr printer) string {
	return "TRACE_" + strings.ToUpper(p.Name.Text) + "_" + upperSnake(pr.name)
}

func (h *header) writeMacros() {
	for _, p := range h.printers {
		h.printf("")
		h.printf("// %s", strings.Join(commentLines(p.sample.String()), " "))
		if p.signal.About.Given() {
			h.comment(p.signal.About.In(h.lang))
		}
		arguments := strings.Join(p.argumentNames(), ", ")
		h.printf("#define %s(%s) \\\n\t%s(Print%s, %s)", macroName(h.pack, p), arguments, h.gate(), p.name, arguments)
	}
}
