package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

func readGlider() *hashlife.Pattern {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	doc, err := formats.Read(u, strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	return doc.Pattern
}

func ExampleText() {
	if err := (picture.Text{}).Write(os.Stdout, readGlider()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// .O.
	// ..O
	// OOO
}

func ExampleImage() {
	var file bytes.Buffer
	result, err := picture.Image{Cell: 10, Grid: true}.WritePNG(&file, readGlider())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Width, "by", result.Height)
	// Output: 70 by 70
}

func ExampleAnimation() {
	var file bytes.Buffer
	result, err := picture.Animation{}.WriteGIF(context.Background(), &file, readGlider())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Frames, "frames; loops:", result.Loops)
	// Output: 4 frames; loops: true
}

func ExampleCapture() {
	glider := readGlider()
	box, _ := glider.Bounds()
	frame := picture.Capture(glider, picture.Fit(box, 4, 4))
	fmt.Printf("%c%c\n", frame.Glyph(picture.Braille, 0, 0).Rune, frame.Glyph(picture.Braille, 1, 0).Rune)
	// Output: ⠬⠆
}
