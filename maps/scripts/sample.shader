// Shaders that use most of what the library reads.
textures/yard/pond
{
	qer_editorimage textures/yard/pond_still.tga
	qer_trans 0.5
	surfaceparm water
	surfaceparm trans
	surfaceparm nonsolid
	cull none
	{ map textures/yard/pond.tga blendFunc GL_DST_COLOR GL_ONE tcMod scroll 0.1 0 }
	{ map $lightmap blendFunc filter }
}
textures/yard/dusk
{
	surfaceparm sky
	surfaceparm noimpact
	q3map_sun 1 0.8 0.6 120 200 25
	q3map_skyLight 40 3
	skyParms env/dusk 512 -
}
textures/yard/grate
{
	surfaceparm alphashadow
	{ clampMap textures/yard/grate.tga alphaFunc GE128 depthWrite }
}
textures/yard/flame
{
	q3map_surfacelight 800
	q3map_lightimage textures/yard/flame_glow.tga
	q3map_textureSize 64 128
	{ animMap 8 textures/yard/flame1.tga textures/yard/flame2.tga blendFunc add }
}
textures/tools/clip { surfaceparm playerclip surfaceparm nodraw }
